package ocbridge.e2e;

import static ocbridge.e2e.Shared.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.Synapse;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ProgressIT {
    @Test
    void aLongStreamTakesFewEditsOfOneNoticeAndEndsInTheExactText() {
        Chat chat = RoomKind.ENCRYPTED.open();

        assertThat(chat.ask("@slow 10")).isEqualTo(Posts.slowText(10));

        Posts.awaitEdit(chat, "Done");
        List<String> edits = Posts.edits(chat);
        assertThat(edits).hasSizeBetween(2, 15).allMatch(edit -> edit.length() < 500);
        assertThat(edits.get(edits.size() - 1)).startsWith("✅ Done");
        assertThat(chat.notices()).containsExactly("👀 Received");
        assertThat(chat.user().timeline(chat.room()))
                .filteredOn(TimelineEvent::isEdit)
                .allSatisfy(edit -> {
                    assertThat(edit.encrypted()).isTrue();
                    assertThat(edit.isNotice()).isTrue();
                    assertThat(edit.content().at("/m.relates_to/event_id").asText())
                            .isEqualTo(chat.fromBot().get(0).id());
                });
    }

    @Tag("slow") // CI has FloodTest and OneTapTest.
    @Test
    void underSynapsesDefaultLimitsProgressLeavesRoomForEveryAnswer() {
        try (Synapse synapse = Synapse.start(RIG, Synapse.Limits.DEFAULT)) {
            Account bot = synapse.register("bot");
            List<Account> people =
                    Stream.generate(() -> synapse.register("person")).limit(3).toList();
            try (Daemon daemon = Shared.newDaemon()
                    .withMatrix(bot, people.toArray(Account[]::new))
                    .unset("MATRIX_RATE_LIMIT")) {
                daemon.serve();
                List<Chat> chats = people.stream()
                        .map(person -> Chat.open(new PlainUser(person), NewRoom.plain("limited"), bot))
                        .toList();

                chats.forEach(chat -> chat.say("@slow 25"));

                chats.forEach(chat -> assertThat(chat.awaitAnswers(1)).containsExactly(Posts.slowText(25)));
                assertThat(chats.stream().flatMap(chat -> Posts.edits(chat).stream()))
                        .anyMatch(edit -> edit.contains("Working"));
                assertThat(synapse.log().lines().filter(line -> line.contains("/send/")))
                        .anyMatch(line -> line.contains(" 200 \"PUT"))
                        .noneMatch(line -> line.contains(" 429 \"PUT"));
            }
        }
    }
}
