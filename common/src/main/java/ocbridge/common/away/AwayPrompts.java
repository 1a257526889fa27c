package ocbridge.common.away;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import ocbridge.common.away.policy.AwayPolicy;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Markdown;

/** What the agent is told, and the handoff that the daemon writes in its place. */
final class AwayPrompts {
    private static final String RULES = """
            You are working unattended: nobody can answer a question or approve anything until you end.

            - You may read and edit inside the workspace, and run these commands, in the foreground: %s
            - Write plain commands, joined by && or | at most. Use the tool's workdir rather than cd. If a command from \
            that list is denied with no reason given, try it once more with the word `command` before it.
            - Subagents that you may use, if the tool is offered: %s. Protected paths: %s.
            - Everything else is refused. Never work around a refusal, for example through a script or a build file.
            - Keep .opencode/work/current_ticket.md current after each phase: the ticket, your plan, what is done and what is next.
            - If you need a missing dependency, a secret or a refused operation, stop, and write .opencode/work/handoff.md with these \
            sections: %s. Then end your turn.
            - If you finish the ticket, do not touch handoff.md. End with a short account of what you changed and how you tested it.
            - Answer in the ticket's language.
            """;

    private AwayPrompts() {}

    static String start(AwayPolicy policy, Language language, String ticket) {
        return rules(policy, language) + "\n# Ticket\n\n" + ticket;
    }

    static String resume(AwayPolicy policy, Language language, String note, String ticket, String handoff) {
        return rules(policy, language)
                + "\nAn earlier run left the handoff below. Go on from its next action. If you are still blocked, write handoff.md again.\n"
                + (note.isEmpty() ? "" : "\n# The user adds\n\n" + note + "\n") + "\n# Handoff\n\n" + handoff
                + "\n\n# Ticket\n\n" + ticket;
    }

    static String continueAfterRefusals(List<AwayReport.Refused> refused) {
        return "Your last calls were refused together, which ended your turn. Go on, one call at a time. The latest refusals:\n"
                + refused.stream()
                        .skip(Math.max(0, refused.size() - 10))
                        .map(one -> "\n- " + one.subject() + ": " + one.reason())
                        .collect(Collectors.joining());
    }

    static String handoff(AwayRun run, AwayReport report, Optional<String> notes, Language language) {
        Phrase ending = switch (report.ending()) {
            case TIME_LIMIT -> Phrase.HANDOFF_TIME_LIMIT;
            case COST_LIMIT -> Phrase.HANDOFF_COST_LIMIT;
            case FAILED -> Phrase.HANDOFF_FAILED;
            case STOPPED, DONE, HANDOFF -> Phrase.HANDOFF_STOPPED;
        };
        return Phrase.HANDOFF_TEXT.in(
                language,
                ending.in(language),
                run.ticket(),
                notes.orElse(Phrase.HANDOFF_NO_NOTES.in(language)),
                report.changesIn(language),
                run.lastWords(),
                report.refusalsIn(language));
    }

    private static String rules(AwayPolicy policy, Language language) {
        return RULES.formatted(
                listed(policy.commands()),
                listed(policy.subagents()),
                listed(policy.protectedPaths()),
                Phrase.HANDOFF_SECTIONS.in(language));
    }

    private static String listed(List<String> items) {
        return items.isEmpty() ? "none" : items.stream().map(Markdown::code).collect(Collectors.joining(", "));
    }
}
