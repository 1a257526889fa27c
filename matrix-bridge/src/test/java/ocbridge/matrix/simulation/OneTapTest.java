package ocbridge.matrix.simulation;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A request's mentions and reactions, and the progress around it, under Synapse's default rate limit. */
class OneTapTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");
    private static final String RECEIVED = Phrase.RECEIVED.in(Language.EN);

    private World world;
    /** When the homeserver's bucket of 10 will be full again. */
    private SendLimit limit;

    private void start(boolean trustsReactions, Set<Integer> crashAt) {
        Map<String, String> settings = Map.of(
                "ALLOWED_MXID", "@user:example.org,@absent:example.org",
                "MATRIX_RATE_LIMIT", "synapse",
                "MATRIX_REACTION_APPROVALS", Boolean.toString(trustsReactions));
        world = new World(storage, 1, Generation.V2, settings, crashAt);
        limit = new SendLimit(world.time);
        world.homeserver.rateLimiter = limit::takeASend;
        world.pass(ofSeconds(1));
    }

    @Test
    void aRequestMentionsThoseWhoCanAnswerAndOffersEachThumbOnceWhereverTheDaemonIsKilled() {
        start(false, Set.of());
        int first = world.steps.taken() + 1;
        askAmongStrangers();
        int last = world.steps.taken();

        for (int step = first; step <= last; step++) {
            start(false, Set.of(step));
            askAmongStrangers();
        }
    }

    private void askAmongStrangers() {
        world.homeserver.members.add(new UserId("@stranger:example.org"));
        say("@bot command", 90);

        String request = "$bot" + ROOM
                + (said().stream().takeWhile(body -> !body.contains("**#1**")).count() + 1);
        assertThat(world.homeserver.botReactions)
                .as(world.steps.trace())
                .containsExactly("👍 " + request, "👎 " + request);
        assertThat(world.homeserver.mentioned).containsExactly(ModelHomeserver.USER.value());
        assertThat(storage.inspector().count("FROM request WHERE resolution IS NULL"))
                .isOne();
        assertThat(said().stream().dropWhile(body -> !body.contains("**#1**"))).doesNotContain(RECEIVED);
    }

    @ParameterizedTest
    @CsvSource({"command, true, false, 0", "command, true, true, 2", "question, false, false, 0"})
    void thumbsAreOfferedOnlyWhereTheyCount(String prompt, boolean encrypted, boolean trusted, int reactions) {
        start(trusted, Set.of());
        world.homeserver.encrypted = encrypted;
        say(prompt, 60);

        assertThat(world.homeserver.botReactions).hasSize(reactions);
        assertThat(world.homeserver.mentioned).containsExactly(ModelHomeserver.USER.value());
    }

    @Test
    void withLittleCapacityLeftARequestAndItsAnswerGoAlone() {
        start(false, Set.of());
        for (int i = 0; i < 9; i++) {
            say("!status", 0);
        }
        say("command", 0);
        world.homeserver.onBotMessage = body -> {
            if (body.contains("**#1**")) {
                world.time.after(ofSeconds(6), () -> say("!allow 1", 0));
            }
        };
        world.settle();

        assertThat(said()).contains("answer to command").doesNotContain(RECEIVED);
        assertThat(world.homeserver.botReactions).isEmpty();
        assertThat(limit.refusals).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"command", "slow"})
    void aReceiptThatWasRateLimitedIsNotSentAfterWhatItShouldPrecede(String prompt) {
        start(false, Set.of());
        limit.fullOnlyAfter(ofSeconds(100));
        say(prompt, 200);

        assertThat(limit.refusals).isPositive();
        assertThat(said()).singleElement().asString().contains(prompt);
    }

    private void say(String text, int seconds) {
        world.homeserver.post(ROOM, text);
        if (seconds > 0) {
            world.pass(ofSeconds(seconds));
        }
    }

    private List<String> said() {
        return world.homeserver.botMessages(ROOM);
    }
}
