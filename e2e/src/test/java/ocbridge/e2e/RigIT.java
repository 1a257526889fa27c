package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.MatrixUser;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.matrix.SdkUser;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.server.Synapse;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rig without the daemon. When these pass and another test fails, suspect the product. */
@Tag("slow")
class RigIT {
    @ParameterizedTest
    @EnumSource
    void eachOpenCodeFollowsTheScriptAndKeepsItsSessionsThroughAKill(OpenCodeRelease release) {
        try (OpenCodeServer openCode = OpenCodeServer.start(RIG, release, ShellRule.ALLOW, MODEL)) {
            String session = openCode.createSession("kept");
            DirectSession direct = new DirectSession(openCode.api(), release.isV2(), session);
            String key = unique("held");

            direct.prompt("@together @bash printf one @bash printf two");
            direct.awaitInMessages("tool said: one | two");
            direct.prompt("@subagent");
            direct.awaitInMessages("tool said: hi");
            direct.prompt("@question");
            Wait.until(
                    "the question",
                    () -> openCode.api()
                            .get(release.isV2() ? "/api/form" : "/question")
                            .body(),
                    open -> open.contains("Which colour?"));
            new DirectSession(openCode.api(), release.isV2(), openCode.createSession("held")).prompt("@hold " + key);
            MODEL.awaitRun(key);

            openCode.kill();
            MODEL.awaitEnd(key);
            openCode.start();

            assertThat(openCode.sessionsTitled("kept")).containsExactly(session);
        }
    }

    @Test
    void aSignedDeviceReadsSignedDevicesOnly() {
        try (SdkUser signed = SdkUser.crossSigned(RIG, Shared.synapse().register("peer"));
                SdkUser unsigned = SdkUser.unsigned(RIG, signed.account())) {
            Chat chat = meet(Shared.sdkUser(), NewRoom.encrypted(unique("room")), signed);

            signed.say(chat.room(), "from the signed device");
            assertThat(chat.awaitAnswers(1)).containsExactly("from the signed device");
            unsigned.say(chat.room(), "from the other");

            List<TimelineEvent> seen = Wait.until("both messages", chat::fromBot, all -> all.size() == 2);
            assertThat(seen).allMatch(TimelineEvent::encrypted);
            assertThat(seen.get(1).isUndecrypted()).isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource
    void bothKindsOfUserSeeTypingAndWhatCameInClear(Shared.RoomKind kind) {
        PlainUser peer = new PlainUser(Shared.synapse().register("peer"));
        Chat chat = meet(kind.user(), kind.named(unique("room")), peer);
        String typing = "/rooms/" + chat.room() + "/typing/" + peer.account().id();

        peer.api()
                .send("PUT", typing, "{\"typing\": true, \"timeout\": 120000}")
                .ok();
        Wait.until("typing to start", chat::botIsTyping);
        peer.api().send("PUT", typing, "{\"typing\": false}").ok();
        Wait.until("typing to end", () -> kind.user().typing(chat.room()), Set::isEmpty);
        peer.say(chat.room(), "in clear");

        assertThat(chat.awaitAnswers(1)).containsExactly("in clear");
        assertThat(chat.fromBot()).noneMatch(TimelineEvent::encrypted);
    }

    @Test
    void synapseKeepsItsRoomsThroughARestartAndCanLimitTheRate() {
        try (Synapse synapse = Synapse.start(RIG, Synapse.Limits.DEFAULT)) {
            PlainUser user = new PlainUser(synapse.register("user"));
            String room = user.createRoom(NewRoom.plain("kept"));
            user.say(room, "before");

            synapse.restart();

            assertThat(user.timeline(room)).extracting(TimelineEvent::body).contains("before");
            Wait.until(
                    "a 429",
                    () -> user.api().send("PUT", "/rooms/" + room + "/send/rig.filler/" + unique("id"), "{}"),
                    response -> response.status() == 429);
        }
    }

    /** The peer takes the bot's place. */
    private static Chat meet(MatrixUser host, NewRoom newRoom, MatrixUser peer) {
        String room = host.createRoom(newRoom);
        host.invite(room, peer.account().id());
        peer.join(room);
        return new Chat(host, room, peer.account());
    }

    private record DirectSession(Http api, boolean v2, String id) {
        void prompt(String text) {
            ObjectNode part = Json.object().put("text", text);
            if (v2) {
                api.post(path("prompt"), part).ok();
            } else {
                api.post(
                                path("prompt_async"),
                                Json.object().set("parts", Json.array().add(part.put("type", "text"))))
                        .ok();
            }
        }

        void awaitInMessages(String text) {
            Wait.until(text, () -> api.get(path("message")).body(), messages -> messages.contains(text));
            // The oldest v1 rewrites a prompt that arrives before the turn has ended.
            Wait.until(
                    "the session to rest",
                    () -> !api.get(v2 ? "/api/session/active" : "/session/status")
                            .body()
                            .contains(id));
        }

        private String path(String rest) {
            return (v2 ? "/api/session/" : "/session/") + id + "/" + rest;
        }
    }
}
