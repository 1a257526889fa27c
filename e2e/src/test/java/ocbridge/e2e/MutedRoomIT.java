package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Consumer;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** CI has MutedRoomTest and PowerLevelsTest. */
@Tag("slow")
class MutedRoomIT {
    @Test
    void aMutedBotRunsNothingShowsItAndCatchesUpAfterARestart() {
        Account bot = Shared.synapse().register("bot");
        try (Daemon daemon = Shared.newDaemon(bot).serve()) {
            Chat plain = RoomKind.PLAIN.openWith(bot);
            Chat encrypted = RoomKind.ENCRYPTED.openWith(bot);
            List<Chat> chats = List.of(plain, encrypted);
            String key = unique("held");
            String queued = unique("queued");
            String meanwhile = unique("meanwhile");
            for (Chat chat : chats) {
                chat.say("@hold " + key);
                chat.say("!queue " + queued);
                chat.awaitNotice("Queued");
            }
            Wait.until("both turns to run", () -> MODEL.runsOf(key).size() == 2);

            changeLevels(plain, levels -> levels.withObject("/events").put("m.room.message", 50));
            changeLevels(encrypted, levels -> levels.withObject("/events").put("m.room.encrypted", 50));
            chats.forEach(chat -> chat.say(meanwhile));
            // In each room: two notices, and an edit of the queued prompt's receipt.
            awaitOutbox(daemon, 6);
            MODEL.release(key);
            // And the answer, and the summary.
            awaitOutbox(daemon, 10);
            daemon.kill();
            daemon.start();

            assertThat(overview(daemon)).contains("Muted", plain.room(), encrypted.room());
            assertThat(daemon.run("doctor").output().lines().filter(line -> line.contains("may not speak")))
                    .singleElement()
                    .asString()
                    .startsWith("warn")
                    .contains(plain.room(), encrypted.room(), "level 0 and needs 50");

            for (Chat chat : chats) {
                changeLevels(chat, levels -> levels.withObject("/users").put(bot.id(), 50));
                chat.awaitAnswers(1);
                assertThat(chat.ask("@history")).isEqualTo("@hold " + key);
                assertThat(chat.answers()).containsExactly("echo: @hold " + key, "@hold " + key);
                assertThat(chat.notices().stream().filter(notice -> notice.contains("not allowed to speak")))
                        .satisfiesExactly(
                                notice -> assertThat(notice).contains(queued),
                                notice -> assertThat(notice).contains(meanwhile));
            }
            Wait.until("the console to show no mute", () -> !overview(daemon).contains("Muted"));
        }
    }

    @Test
    void levelsThatDoNotApplyToTheBotStopNothing() {
        Chat encrypted = RoomKind.ENCRYPTED.open();
        changeLevels(encrypted, levels -> levels.withObject("/events").put("m.room.message", 50));
        assertThat(encrypted.ask("sealed")).isEqualTo("echo: sealed");

        ObjectNode request = Json.object().put("room_version", "12").put("preset", "private_chat");
        request.putObject("creation_content")
                .putArray("additional_creators")
                .add(Shared.bot().id());
        request.putObject("power_level_content_override").put("events_default", 100);
        String room = Shared.plainUser()
                .api()
                .post("/createRoom", request)
                .ok()
                .path("room_id")
                .asText();
        Chat created = new Chat(Shared.plainUser(), room, Shared.bot());
        created.inviteBot();
        assertThat(created.ask("as a creator")).isEqualTo("echo: as a creator");
    }

    private static void changeLevels(Chat chat, Consumer<ObjectNode> change) {
        Http api = new PlainUser(chat.user().account()).api();
        String path = "/rooms/" + chat.room() + "/state/m.room.power_levels/";
        ObjectNode levels = (ObjectNode) api.get(path).ok();
        change.accept(levels);
        api.send("PUT", path, levels.toString()).ok();
    }

    private static void awaitOutbox(Daemon daemon, int depth) {
        Wait.until(
                depth + " messages to wait",
                () -> daemon.admin().get("/ready").ok().path("outboxDepth").asInt(),
                found -> found >= depth);
    }

    private static String overview(Daemon daemon) {
        return daemon.admin().get("/").body();
    }
}
