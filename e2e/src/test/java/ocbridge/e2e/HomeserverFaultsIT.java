package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.fault.Fault;
import ocbridge.e2e.fault.FaultyProxy;
import ocbridge.e2e.fault.Injection;
import ocbridge.e2e.fault.Request;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HomeserverFaultsIT {
    private static final Predicate<Request> SYNC = request -> request.path().endsWith("/sync");

    private static FaultyProxy homeserver;
    private static Account bot;
    private static Daemon daemon;

    private final String key = unique("held");

    @BeforeAll
    static void startDaemon() {
        homeserver = new FaultyProxy(Shared.synapse());
        bot = Shared.synapse().register("bot");
        daemon = Shared.newDaemon(bot)
                .set("MATRIX_HOMESERVER_URL", homeserver.url())
                .serve();
    }

    @AfterEach
    void liftFaults() {
        homeserver.liftAll();
    }

    @AfterAll
    static void stopDaemon() {
        daemon.close();
        homeserver.close();
    }

    @Test
    void anOutageHoldsBackAnAnswerAndAPromptWhileTurtlesGoOn() {
        Chat answered = RoomKind.ENCRYPTED.openWith(bot);
        Chat asking = RoomKind.PLAIN.openWith(bot);
        answered.say("@hold " + key);
        MODEL.awaitRun(key);

        homeserver.whileDown(() -> {
            MODEL.release(key);
            MODEL.awaitEnd(key);
            asking.say("first");
            asking.say("second");
            assertThat(TurtleClient.of(daemon).ask("digging").field("reply")).isEqualTo("echo: digging");
            assertThat(answered.answers()).isEmpty();
        });

        assertThat(asking.awaitAnswers(2)).containsExactly("echo: first", "echo: second");
        answered.awaitAnswers(1);
        answered.ask("@history");
        assertThat(answered.answers()).containsExactly("echo: @hold " + key, "@hold " + key);
    }

    @Test
    void aSyncThatMeetsAGatewaysPageBacksOffAndRecovers() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        Injection gateway = homeserver.inject(SYNC, Fault.BAD_GATEWAY, 3);
        homeserver.cutConnections();

        assertThat(chat.ask("through")).isEqualTo("echo: through");

        assertThat(gateway.hits()).hasSize(3);
        assertThat(Duration.between(gateway.hits().get(0), gateway.hits().get(2)))
                .isGreaterThan(Duration.ofMillis(500));
        assertThat(daemon.log()).containsPattern("Matrix is not connected.*502").doesNotContain("<html>");
    }

    @Test
    void aRateLimitIsWaitedOutAndKeepsTheOrder() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        Injection limit = homeserver.inject(sendOf("echo: first", chat), Fault.Refuse.json(429, """
                {"errcode": "M_LIMIT_EXCEEDED", "error": "Too Many Requests", "retry_after_ms": 1500}"""), 2);

        chat.say("first");
        limit.awaitHits(1);
        chat.say("second");

        assertThat(chat.awaitAnswers(2)).containsExactly("echo: first", "echo: second");
        assertThat(Duration.between(limit.hits().get(0), limit.hits().get(1))).isGreaterThan(Duration.ofMillis(1400));
    }

    @Test
    void aSlowSendIsNotOvertakenAndHoldsUpNoOtherRoom() {
        Chat slow = RoomKind.PLAIN.openWith(bot);
        Injection delay = homeserver.inject(sendOf("echo: first", slow), new Fault.Delay(Duration.ofSeconds(2)));

        slow.say("first");
        delay.awaitHits(1);
        slow.say("second");

        assertThat(RoomKind.PLAIN.openWith(bot).ask("elsewhere")).isEqualTo("echo: elsewhere");
        assertThat(slow.awaitAnswers(2)).containsExactly("echo: first", "echo: second");
    }

    @ParameterizedTest
    @EnumSource
    void anAnswerWhoseResponseIsDroppedIsPostedOnce(RoomKind kind) {
        Chat chat = startHeldTurn(kind);
        Injection drop = homeserver.inject(sendOf("", chat), new Fault.DropResponse(), 3);

        MODEL.release(key);
        drop.awaitHits(3);

        chat.awaitAnswers(1);
        chat.ask("@history");
        assertThat(chat.answers()).containsExactly("echo: @hold " + key, "@hold " + key);
    }

    @Test
    void aKillJustAfterTheHomeserverTookTheAnswerDoesNotRepeatIt() {
        List<Chat> chats = List.of(startHeldTurn(RoomKind.PLAIN), startHeldTurn(RoomKind.ENCRYPTED));
        chats.forEach(chat -> homeserver.inject(sendOf("", chat), new Fault.HoldResponse()));
        MODEL.release(key);
        chats.forEach(chat -> chat.awaitAnswers(1));

        daemon.kill();
        homeserver.liftAll();
        List<Injection> repeats = chats.stream()
                .map(chat -> homeserver.inject(sendOf("", chat), new Fault.Delay(Duration.ZERO)))
                .toList();
        daemon.start();
        repeats.forEach(repeat -> repeat.awaitHits(1));

        for (Chat chat : chats) {
            chat.ask("@history");
            assertThat(chat.answers()).containsExactly("echo: @hold " + key, "@hold " + key);
        }
        assertThat(MODEL.runsOf(key)).hasSize(2);
    }

    @Test
    void aPermanentRefusalIsToldAndRecordedAndBlocksNoRoom() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        Injection refusal = homeserver.inject(sendOf("echo: banned", chat), Fault.Refuse.json(403, """
                {"errcode": "M_FORBIDDEN", "error": "This message was rejected as spam"}"""));

        assertThat(chat.provokeNotice("banned")).contains("refused", "M_FORBIDDEN");

        assertThat(RoomKind.PLAIN.openWith(bot).ask("elsewhere")).isEqualTo("echo: elsewhere");
        chat.ask("allowed");
        assertThat(chat.answers()).containsExactly("echo: allowed");
        assertThat(refusal.hits()).hasSize(2);
        assertThat(daemon.log()).containsPattern("refused a message.*M_FORBIDDEN");
    }

    @Test
    void aServerClockTenMinutesBehindDropsNothing() {
        Pattern timestamp = Pattern.compile("(?<=\"origin_server_ts\":)\\d+");
        long lag = Duration.ofMinutes(10).toMillis();
        List<String> shifted = new CopyOnWriteArrayList<>();
        homeserver.inject(
                SYNC,
                new Fault.Rewrite(body -> timestamp.matcher(body).replaceAll(found -> {
                    shifted.add(found.group());
                    return String.valueOf(Long.parseLong(found.group()) - lag);
                })));
        homeserver.cutConnections();

        assertThat(RoomKind.PLAIN.openWith(bot).ask("new")).isEqualTo("echo: new");
        assertThat(shifted).isNotEmpty();
    }

    @Test
    void aMessageWhoseKeyComesLateRunsWhenItComes() {
        Chat chat = RoomKind.ENCRYPTED.openWith(bot);
        List<JsonNode> withheld = new CopyOnWriteArrayList<>();
        List<String> syncs = new CopyOnWriteArrayList<>();
        Injection withholding = homeserver.inject(SYNC, new Fault.Rewrite(body -> {
            ObjectNode sync = (ObjectNode) Json.parse(body);
            withheld.addAll(Json.items(sync.at("/to_device/events")));
            syncs.add(body);
            return sync.without("to_device").toString();
        }));
        homeserver.cutConnections();
        String event = chat.say("sealed");
        Wait.until("the message to come", () -> syncs.stream().anyMatch(sync -> sync.contains(event)));
        assertThat(RoomKind.PLAIN.openWith(bot).ask("meanwhile")).isEqualTo("echo: meanwhile");
        assertThat(withheld).isNotEmpty();
        assertThat(chat.answers()).isEmpty();

        homeserver.whileDown(() -> {
            withholding.close();
            homeserver.inject(
                    SYNC,
                    new Fault.Rewrite(body -> {
                        ObjectNode sync = (ObjectNode) Json.parse(body);
                        sync.withArray("/to_device/events").addAll(withheld);
                        return sync.toString();
                    }),
                    1);
        });

        assertThat(chat.awaitAnswers(1)).containsExactly("echo: sealed");
    }

    /** Waits for the receipt, so that the room's next send is the answer even where it cannot be read. */
    private Chat startHeldTurn(RoomKind kind) {
        Chat chat = kind.openWith(bot);
        chat.say("@hold " + key);
        chat.awaitNotice(Chat.RECEIVED);
        return chat;
    }

    private static Predicate<Request> sendOf(String text, Chat chat) {
        return request -> request.path().contains(chat.room() + "/send/")
                && request.body().contains(text);
    }
}
