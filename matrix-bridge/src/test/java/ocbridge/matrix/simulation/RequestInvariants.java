package ocbridge.matrix.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What must hold for permissions and questions, judged from the rooms' messages and what OpenCode ran. */
record RequestInvariants(Scenario scenario, World world, Approver approver) {
    /** What a room may be told has become of a request. */
    enum Notice {
        TAKEN("✅ #%s (allowed|answered)\\."),
        DENIED("🚫 #%s denied\\."),
        TIMED_OUT("⌛ #%s got no answer in time.*"),
        ELSEWHERE("☑️ #%s was answered elsewhere\\."),
        NO_EFFECT("☑️ #%s ended before the agent got your answer.*"),
        UNCONFIRMED("❔ #%s: I sent your answer.*"),
        CLOSED("☑️ #%s is closed.*");

        private final String pattern;

        Notice(String pattern) {
            this.pattern = pattern;
        }

        static Optional<Notice> of(String body, String number) {
            return Arrays.stream(values())
                    .filter(notice -> body.matches(notice.pattern.formatted(number)))
                    .findFirst();
        }
    }

    private static final Pattern REMARK = Pattern.compile(
            "No request is open\\.|That request is not open\\..*|🕓 #\\d+: the agent has not confirmed.*");

    static boolean isAboutARequest(String body) {
        return Approver.POST.matcher(body).find()
                || Notice.of(body, "\\d+").isPresent()
                || REMARK.matcher(body).matches();
    }

    void check() {
        List<String> posted = approver.posts.stream().map(Approver.Post::task).toList();
        assertThat(posted).as("the requests that were posted").doesNotHaveDuplicates();
        assertThat(approver.posts.stream().map(post -> post.room() + " #" + post.number()))
                .as("their numbers")
                .doesNotHaveDuplicates();
        assertThat(world.openCode.requests.effects)
                .as("the commands that were run")
                .doesNotHaveDuplicates()
                .isSubsetOf(posted);
        approver.posts.forEach(this::check);
    }

    private void check(Approver.Post post) {
        List<Notice> told = world.homeserver.botMessages(post.room()).stream()
                .flatMap(body -> Notice.of(body, Integer.toString(post.number())).stream())
                .toList();
        boolean ran = world.openCode.requests.effects.contains(post.task());
        boolean elsewhere = approver.allowedInOpenCode.contains(post.task());

        assertThat(told).as("the notices of %s", post).hasSizeLessThan(2).isSubsetOf(trueNotices(post, ran, elsewhere));
        if (ran && !elsewhere) {
            assertThat(post.choice().approvesInRoom()).as("%s ran", post).isTrue();
            assertThat(told).as("the notices of %s, which ran", post).isNotEmpty();
        }
        boolean undisturbed = scenario.weather() != Scenario.Weather.TROUBLE_EVERYWHERE
                && scenario.lines().stream()
                        .allMatch(line -> line.isPrompt() || !line.room().equals(post.room()));
        if (undisturbed) {
            assertThat(told).as("the notices of %s, left alone", post).containsExactly(usualNotice(post));
        }
    }

    private static List<Notice> trueNotices(Approver.Post post, boolean ran, boolean elsewhere) {
        if (elsewhere) {
            return List.of(Notice.ELSEWHERE, Notice.CLOSED);
        }
        if (ran) {
            return List.of(Notice.TAKEN, Notice.UNCONFIRMED);
        }
        return switch (post.choice()) {
            case ALLOW, THUMB_UP -> List.of(Notice.NO_EFFECT, Notice.UNCONFIRMED, Notice.CLOSED);
            case DENY, DENY_WITH_REASON -> List.of(Notice.DENIED, Notice.CLOSED);
            case IGNORE, ALLOW_IN_OPENCODE -> List.of(Notice.TIMED_OUT, Notice.CLOSED);
        };
    }

    private static Notice usualNotice(Approver.Post post) {
        return switch (post.choice()) {
            case ALLOW, THUMB_UP -> Notice.TAKEN;
            case ALLOW_IN_OPENCODE -> Notice.ELSEWHERE;
            case DENY, DENY_WITH_REASON -> Notice.DENIED;
            case IGNORE -> Notice.TIMED_OUT;
        };
    }
}
