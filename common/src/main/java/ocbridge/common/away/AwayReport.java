package ocbridge.common.away;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Markdown;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/**
 * The result of an away run.
 *
 * @param text the agent's answer, or the handoff
 * @param changes null if the agent could not say
 * @param branch null if it worked in the shared checkout
 */
public record AwayReport(
        AwayRun.Ending ending,
        String text,
        long seconds,
        double cost,
        @Nullable List<Change> changes,
        List<Refused> refused,
        @Nullable String branch) {
    private static final int MAX_LISTED = 30;

    public record Change(String file, int additions, int deletions) {}

    public record Refused(String subject, String reason) {}

    AwayReport withText(String other) {
        return new AwayReport(ending, other, seconds, cost, changes, refused, branch);
    }

    public String markdown(Language language) {
        List<String> sections = new ArrayList<>();
        sections.add(Phrase.valueOf("AWAY_" + ending.name()).in(language) + " · "
                + Phrase.AWAY_SPENT.in(language, Texts.duration(Duration.ofSeconds(seconds)), cost));
        if (branch != null) {
            sections.add(Phrase.AWAY_BRANCH.in(language, Markdown.code(branch)));
        }
        sections.add(changesIn(language));
        if (!refused.isEmpty()) {
            sections.add(refusalsIn(language));
        }
        if (ending != AwayRun.Ending.DONE) {
            sections.add(Phrase.AWAY_HOW_TO_RESUME.in(language));
        }
        // Last, so that the agent's text can neither hide nor pass for the daemon's.
        sections.add("---");
        sections.add(text);
        return String.join("\n\n", sections);
    }

    String changesIn(Language language) {
        if (changes == null) {
            return Phrase.AWAY_CHANGES_UNKNOWN.in(language);
        }
        return Phrase.AWAY_CHANGES.in(
                        language,
                        changes.size(),
                        changes.stream().mapToInt(Change::additions).sum(),
                        changes.stream().mapToInt(Change::deletions).sum())
                + list(
                        changes,
                        change -> "%s +%d −%d"
                                .formatted(Markdown.code(change.file()), change.additions(), change.deletions()));
    }

    String refusalsIn(Language language) {
        return Phrase.AWAY_REFUSED.in(language, refused.size())
                + list(refused, refusal -> Markdown.code(refusal.subject()) + " " + refusal.reason());
    }

    private static <T> String list(List<T> items, Function<T, String> line) {
        return items.stream()
                        .limit(MAX_LISTED)
                        .map(item -> "\n- " + line.apply(item))
                        .collect(Collectors.joining())
                + (items.size() > MAX_LISTED ? "\n- …" : "");
    }
}
