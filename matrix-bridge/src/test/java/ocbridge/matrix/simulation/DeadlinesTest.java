package ocbridge.matrix.simulation;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.client.RoomId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In virtual time, so the documented seconds can be held exactly. */
class DeadlinesTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");

    @ParameterizedTest
    @EnumSource
    void aStopThatAFrozenOpenCodeCannotConfirmIsReportedAfterFifteenSeconds(Generation generation) {
        World world = withEndlessTurn(generation, Map.of());
        world.openCode.goSilent(ofMinutes(2));
        world.homeserver.post(ROOM, "!stop");

        world.pass(ofSeconds(30));

        assertThat(world.homeserver.botMessages(ROOM)).containsOnlyOnce(Phrase.STOP_UNCONFIRMED.in(Language.EN));
        assertThat(storage.inspector()
                        .count("FROM turn, matrix_inbox i WHERE DATEDIFF(SECOND, i.handled_at, ended_at) IN (15, 16)"))
                .isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aLongPollDoesNotHideAStopThatWorked(Generation generation) {
        World world = withEndlessTurn(generation, Map.of("POLL_MS", "60000", "OPENCODE_EVENTS", "false"));
        world.homeserver.post(ROOM, "!stop");

        world.pass(ofSeconds(14));

        assertThat(world.homeserver.botMessages(ROOM)).containsOnlyOnce(Phrase.STOPPED.in(Language.EN));
    }

    @ParameterizedTest
    @ValueSource(classes = {OutOfMemoryError.class, StackOverflowError.class, IllegalStateException.class})
    void aStepThatBreaksEndsItsTurnAndIsNotTriedAgain(Class<? extends Throwable> kind)
            throws ReflectiveOperationException {
        World world = new World(storage, 1, Generation.V2, Map.of(), Set.of());
        world.openCode.breaksWith = kind.getConstructor().newInstance();
        world.pass(ofSeconds(1));
        world.homeserver.post(ROOM, "too much");
        world.settle();

        assertThat(world.homeserver.botMessages(ROOM)).containsOnlyOnce(Phrase.INTERNAL.in(Language.EN));
        assertThat(world.openCode.calls).isOne();
    }

    @ParameterizedTest
    @CsvSource({"V1, !stop, false", "V2, !stop, false", "V1, !new, true", "V2, !new, true"})
    void anUnconfirmedStopIsSentOnceOpenCodeAnswersAgain(Generation generation, String command, boolean restart) {
        World world = withUnconfirmedStop(generation, command, ofMinutes(2));
        if (restart) {
            world.killDaemon(ofSeconds(5));
        }
        world.pass(ofMinutes(3));

        assertThat(world.openCode.isAtWork()).isFalse();
        assertThat(world.homeserver.botMessages(ROOM)).doesNotContain(Phrase.STOPPED.in(Language.EN));
        assertMakesNoCalls(world);
    }

    @ParameterizedTest
    @EnumSource
    void anOwedInterruptSparesTheNextPrompt(Generation generation) {
        World world = withEndlessTurn(generation, Map.of("POLL_MS", "60000", "OPENCODE_EVENTS", "false"));
        world.openCode.failing.put("interrupt", Failure.Kind.UPSTREAM_SILENT);
        world.homeserver.post(ROOM, "!stop");
        world.pass(ofSeconds(20));
        world.openCode.failing.clear();
        world.homeserver.post(ROOM, "endless too");
        world.pass(ofMinutes(5));

        assertThat(world.openCode.ran).containsExactly("endless", "endless too");
        assertThat(world.openCode.isAtWork()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void anOwedInterruptSparesATurnThatWasBegunInOpenCode(Generation generation) {
        World world = withUnconfirmedStop(generation, "!stop", ofMinutes(2));
        world.openCode.interruptElsewhere();
        world.pass(ofSeconds(1));
        world.openCode.promptElsewhere("endless elsewhere");
        world.pass(ofMinutes(5));

        assertThat(world.openCode.isAtWork()).isTrue();
    }

    @Test
    void anInterruptIsOwedForADay() {
        World world = withUnconfirmedStop(Generation.V2, "!stop", Duration.ofDays(2));
        assertCallsEndAfterADay(world);
    }

    @Test
    void backgroundJobsAreWaitedForADay() {
        World world = started(Generation.V2, Map.of());
        world.openCode.backgroundJobs = 1;
        world.homeserver.post(ROOM, "serve");
        world.settle();
        assertCallsEndAfterADay(world);
    }

    @ParameterizedTest
    @CsvSource({"5000, 300", "100, 60"})
    void aSilentOpenCodeCutsTheTurnOffAfterSixtyPollsAndAtLeastAMinute(String poll, int seconds) {
        World world = withEndlessTurn(Generation.V2, Map.of("POLL_MS", poll));
        world.openCode.failing.put("activeSessions", Failure.Kind.UPSTREAM_SILENT);

        assertSaidAfter(world, Phrase.CUT_OFF, ofSeconds(seconds));
    }

    @Test
    void aMessageThatKeepsFailingCountsAsRefusedAfterHalfAnHour() {
        World world = started(Generation.V2, Map.of());
        world.homeserver.failsToSend = "answer to doomed";
        world.homeserver.post(ROOM, "doomed");

        assertSaidAfter(world, Phrase.ANSWER_REFUSED, ofMinutes(30));
        assertNextIsAnswered(world);
    }

    @Test
    void anEventThatKeepsFailingIsGivenUpAfterTwoMinutes() {
        World world = started(Generation.V2, Map.of());
        world.homeserver.failsRoomNames = true;
        world.homeserver.post(ROOM, "doomed");

        assertSaidAfter(world, Phrase.INTERNAL, ofMinutes(2));
        world.homeserver.failsRoomNames = false;
        assertNextIsAnswered(world);
        assertThat(world.openCode.ran).containsExactly("next");
    }

    @ParameterizedTest
    @EnumSource
    void aPromptThatOpenCodeNeverShowsIsSentFourTimes(Generation generation) {
        World world = started(generation, Map.of());
        world.openCode.hanging.add("submit");
        world.homeserver.post(ROOM, "lost");
        world.settle();

        assertThat(world.openCode.called).filteredOn("submit"::equals).hasSize(4);
        assertThat(said(world, Phrase.UPSTREAM_REFUSED)).hasSize(1);
    }

    private static void assertSaidAfter(World world, Phrase phrase, Duration delay) {
        world.pass(delay.minusSeconds(1));
        assertThat(said(world, phrase)).isEmpty();
        world.pass(ofSeconds(20));
        assertThat(said(world, phrase)).hasSize(1);
    }

    private static void assertNextIsAnswered(World world) {
        world.homeserver.post(ROOM, "next");
        world.settle();
        assertThat(world.homeserver.botMessages(ROOM)).contains("answer to next");
    }

    /** The daemon is down for most of the day, which spares the test its polls. */
    private static void assertCallsEndAfterADay(World world) {
        Duration downtime = ofHours(24).minusMinutes(5);
        world.killDaemon(downtime);
        world.pass(downtime);
        world.openCode.called.clear();
        world.pass(ofMinutes(6));
        assertThat(world.openCode.called).isNotEmpty();
        assertMakesNoCalls(world);
    }

    private static void assertMakesNoCalls(World world) {
        world.openCode.called.clear();
        world.pass(ofMinutes(1));
        assertThat(world.openCode.called).isEmpty();
    }

    private static List<String> said(World world, Phrase phrase) {
        return world.homeserver.botMessages(ROOM).stream()
                .filter(body -> Invariants.is(phrase, body))
                .toList();
    }

    private static World withUnconfirmedStop(Generation generation, String command, Duration frozen) {
        World world = withEndlessTurn(generation, Map.of());
        world.openCode.goSilent(frozen);
        world.homeserver.post(ROOM, command);
        world.pass(ofSeconds(30));
        assertThat(said(world, Phrase.STOP_UNCONFIRMED)).hasSize(1);
        return world;
    }

    private static World started(Generation generation, Map<String, String> settings) {
        World world = new World(storage, 1, generation, settings, Set.of());
        world.pass(ofSeconds(1));
        return world;
    }

    private static World withEndlessTurn(Generation generation, Map<String, String> settings) {
        World world = started(generation, settings);
        world.homeserver.post(ROOM, "endless");
        world.pass(ofSeconds(25));
        assertThat(world.openCode.ran).containsExactly("endless");
        return world;
    }
}
