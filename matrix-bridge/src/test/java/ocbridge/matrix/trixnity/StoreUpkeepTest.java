package ocbridge.matrix.trixnity;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import ocbridge.matrix.client.TransactionId;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;

class StoreUpkeepTest extends ClientFixture {
    @Test
    void theFileStaysSmallUnderSteadyUse() throws Exception {
        connect();
        sync(timeline(joins(StubHomeserver.BOT, "invite"), state("m.room.encryption", "{}")));
        for (int i = 1; i <= 400; i++) {
            client.send(ROOM, "{\"body\":\"hi\"}", new TransactionId("t" + i));
            if (i % 20 == 0) {
                sync(timeline(message("$" + i)));
            }
        }

        assertThat(Files.size(folder.resolve("store.mv.db"))).isLessThan(4_000_000);
    }

    @Test
    void aRoomKeyGoesWithItsIndexesOnlyOnceItsRoomHasLongRetiredIt() {
        connect();
        sync(timeline(state(
                "m.room.encryption",
                "{'rotation_period_ms':%d}".formatted(Duration.ofDays(30).toMillis()))));
        try (Handle store = openStore()) {
            addKey(store, "retired", 200, 121);
            addKey(store, "recent", 200, 119);

            now = now.plus(Duration.ofHours(1));
            sync(timeline());
            sync(timeline());

            assertThat(sessionsIn(store, "inbound_megolm_session")).containsExactly("recent");
            assertThat(sessionsIn(store, "inbound_megolm_message_index")).containsExactly("recent", "recent");
        }
    }

    private Handle openStore() {
        return Jdbi.open("jdbc:h2:file:" + folder.resolve("store"), "", "");
    }

    private void addKey(Handle store, String session, int... usedDaysAgo) {
        store.execute(
                "INSERT INTO inbound_megolm_session VALUES ('key', ?, '!room:hs', 0, TRUE, TRUE, '', '[]', '')",
                session);
        for (int days : usedDaysAgo) {
            store.execute(
                    "INSERT INTO inbound_megolm_message_index VALUES (?, '!room:hs', ?, 'event', ?)",
                    session,
                    days,
                    now.minus(Duration.ofDays(days)).toEpochMilli());
        }
    }

    private static List<String> sessionsIn(Handle store, String table) {
        return store.select("SELECT session_id FROM " + table)
                .mapTo(String.class)
                .list();
    }
}
