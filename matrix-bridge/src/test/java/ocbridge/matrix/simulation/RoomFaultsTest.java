package ocbridge.matrix.simulation;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.client.RoomId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RoomFaultsTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");

    private World world;

    @ParameterizedTest
    @EnumSource
    void theRoomFreesItselfWhenTheInterruptTimesOut(Generation generation) {
        startEndlessTurn(generation);
        world.openCode.hanging.add("interrupt");
        world.homeserver.post(ROOM, "!stop");
        world.pass(ofSeconds(60));
        assertThat(said()).containsExactly(words(Phrase.STOP_UNCONFIRMED));
        assertThat(world.homeserver.showsTyping()).isFalse();

        world.openCode.hanging.clear();
        world.homeserver.post(ROOM, "next");
        world.settle();
        assertThat(said()).containsExactly(words(Phrase.STOP_UNCONFIRMED), "answer to next");
    }

    @ParameterizedTest
    @EnumSource
    void aStopDoesNotEndThePromptThatFollowsItInOneBatch(Generation generation) {
        startEndlessTurn(generation);
        world.homeserver.post(ROOM, "!stop");
        world.homeserver.post(ROOM, "slow");
        world.settle();
        assertThat(said()).containsExactly(words(Phrase.STOPPED), "answer to slow");
    }

    @Test
    void aPromptStoppedInItsOwnBatchNeverRuns() {
        start(Generation.V2);
        world.homeserver.post(ROOM, "regretted");
        world.homeserver.post(ROOM, "!stop");
        world.settle();
        assertThat(said()).containsExactly(words(Phrase.STOPPED));
        assertThat(world.openCode.ran).isEmpty();
    }

    @Test
    void theExchangeWithAnEchoingBotEndsWithOneNotice() {
        start(Generation.V2);
        world.homeserver.onBotMessage = body -> world.homeserver.post(ROOM, body);
        world.homeserver.post(ROOM, "hello");
        world.settle();
        assertThat(said()).containsOnlyOnce(words(Phrase.ECHO));
        assertThat(world.openCode.ran).hasSizeBetween(1, 4);
    }

    @Test
    void aPromptRunsWhenItsKeyComesLate() {
        start(Generation.V2);
        world.homeserver.post(ROOM, "late", ofSeconds(30));
        world.settle();
        assertThat(said()).containsExactly("answer to late");
    }

    @Test
    void aKeyThatNeverComesGetsOneExplanationAndBlocksNothing() {
        start(Generation.V2);
        world.homeserver.post(ROOM, "sealed", Duration.ofDays(1));
        world.homeserver.post(ROOM, "sealed too", Duration.ofDays(1));
        world.homeserver.post(ROOM, "readable");
        world.settle();
        assertThat(said()).containsExactly("answer to readable", words(Phrase.UNDECRYPTABLE));
    }

    @Test
    void aPromptStoppedWhileItWaitsForItsKeyNeverRuns() {
        start(Generation.V2);
        world.homeserver.post(ROOM, "late", ofSeconds(30));
        world.homeserver.post(ROOM, "!stop");
        world.pass(ofSeconds(60));
        assertThat(said()).containsExactly(words(Phrase.STOPPED));
        assertThat(world.openCode.ran).isEmpty();
    }

    private void start(Generation generation) {
        world = new World(storage, 1, generation, Map.of(), Set.of());
        world.pass(ofSeconds(1));
    }

    private void startEndlessTurn(Generation generation) {
        start(generation);
        world.homeserver.post(ROOM, "endless");
        world.pass(ofSeconds(25));
        assertThat(world.openCode.ran).containsExactly("endless");
    }

    private List<String> said() {
        return world.homeserver.botMessages(ROOM).stream()
                .filter(body -> !Invariants.is(Phrase.RECEIVED, body) && !body.startsWith("* "))
                .toList();
    }

    private static String words(Phrase phrase) {
        return phrase.in(Language.EN);
    }
}
