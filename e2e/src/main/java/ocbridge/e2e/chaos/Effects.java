package ocbridge.e2e.chaos;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ocbridge.e2e.matrix.TimelineEvent;

/**
 * Holds what a room was told about its requests against what the commands did.
 *
 * @param lines of the file that each command appends its name to
 * @param decidedAt for each prompt whose request was decided, just before that was sent
 */
record Effects(List<String> lines, Map<Integer, Instant> decidedAt, Outages outages, Tally tally) {
    /** How long OpenCode may take to die, or to start a command that it was allowed. */
    private static final Duration SLACK = Duration.ofSeconds(3);

    /** Call it once the tally has the prompts' endings. */
    void judge(List<Prompt> prompts, List<TimelineEvent> fromBot) {
        List<PostedRequest> posts = PostedRequest.in(fromBot);
        for (Prompt prompt : prompts) {
            List<PostedRequest> own = posts.stream()
                    .filter(post -> post.prompt() == prompt.number())
                    .toList();
            List<TimelineEvent> notices = own.stream()
                    .flatMap(post -> post.closingNotices(fromBot).stream())
                    .toList();
            int runs = Collections.frequency(lines, prompt.job());
            tally.requested(own.size(), runs);
            checkRuns(prompt, runs, notices);
            checkNotices(prompt.number(), own.size(), runs, notices);
        }
    }

    private void checkRuns(Prompt prompt, int runs, List<TimelineEvent> notices) {
        int number = prompt.number();
        boolean approved = prompt.tool() == Prompt.Tool.ALLOWED_COMMAND && decidedAt.containsKey(number);
        if (runs > 1) {
            tally.violated(number, Violation.COMMAND_RUN_TWICE, "its line was written " + runs + " times");
        }
        if (runs > 0 && !approved) {
            tally.violated(number, Violation.RUN_UNAPPROVED, decidedAt.containsKey(number) ? "denied" : "undecided");
        }
        boolean answered = prompt.tool() == Prompt.Tool.ALLOWED_COMMAND
                && tally.endingOf(number).equals(Optional.of(Ending.ANSWERED));
        boolean toldAllowed =
                notices.stream().anyMatch(notice -> notice.body().contains("allowed") && !diedAfter(number, notice));
        if (runs == 0 && (answered || toldAllowed)) {
            tally.violated(number, Violation.REPORTED_BUT_NOT_RUN, "its line is missing");
        }
    }

    /** OpenCode can take an approval, and die before the command has begun. */
    private boolean diedAfter(int prompt, TimelineEvent notice) {
        Instant decided = decidedAt.get(prompt);
        return decided != null
                && outages.anyBeganBetween(decided.minus(SLACK), notice.at().plus(SLACK));
    }

    /** Nobody answers in OpenCode itself during a run. */
    private void checkNotices(int prompt, int posts, int runs, List<TimelineEvent> notices) {
        List<String> said = notices.stream().map(TimelineEvent::body).toList();
        if (posts > 1
                || said.size() > 1
                || (runs > 0 && said.isEmpty())
                || said.stream()
                        .anyMatch(body -> body.contains("elsewhere") || (runs > 0 && body.contains("no effect")))) {
            tally.violated(
                    prompt,
                    Violation.REQUEST_MISREPORTED,
                    "posted %d times and run %d times, with the notices %s".formatted(posts, runs, said));
        }
    }
}
