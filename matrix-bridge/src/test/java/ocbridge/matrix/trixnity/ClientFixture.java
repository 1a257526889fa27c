package ocbridge.matrix.trixnity;

import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import ocbridge.common.settings.Secret;
import ocbridge.matrix.client.MatrixAccount;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixStatus.State;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.SyncBatch;
import ocbridge.matrix.client.SyncListener;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** The real client, store and crypto library against a stubbed homeserver. */
abstract class ClientFixture implements SyncListener {
    static final RoomId ROOM = new RoomId("!room:hs");

    final StubHomeserver server = new StubHomeserver();
    final List<SyncBatch> stored = new CopyOnWriteArrayList<>();
    final AtomicInteger storesToFail = new AtomicInteger();
    volatile Instant now = Instant.now();
    MatrixClient client;

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        if (client != null) {
            client.close();
        }
        server.close();
    }

    @Override
    public Optional<String> position() {
        return stored.stream().map(SyncBatch::position).reduce((earlier, later) -> later);
    }

    @Override
    public void store(SyncBatch batch) {
        if (!batch.events().isEmpty() && storesToFail.getAndDecrement() > 0) {
            throw new IllegalStateException("the disk is full");
        }
        stored.add(batch);
    }

    void start(MatrixAccount account) {
        if (client != null) {
            client.close();
        }
        client = new TrixnityClient(account, () -> now);
        client.start(this);
    }

    MatrixAccount account(String password, String token) {
        return new MatrixAccount(
                server.url(),
                new UserId(StubHomeserver.BOT),
                password == null ? null : new Secret(password),
                token == null ? null : new Secret(token),
                folder);
    }

    void connect() {
        start(account("right", null));
        awaitState(State.SYNCING);
    }

    /** Returns the status's detail. */
    String awaitState(State state) {
        eventually(() -> client.status().state() == state);
        return client.status().detail();
    }

    SyncBatch sync(String rooms) {
        String position = server.nextSync(rooms);
        eventually(() -> position().equals(Optional.of(position)));
        return stored.stream()
                .filter(batch -> batch.position().equals(position))
                .findFirst()
                .orElseThrow();
    }

    static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(10))
                .until(condition);
    }

    static String timeline(String... events) {
        return "'join':{'!room:hs':{'timeline':{'events':[%s]}}}".formatted(String.join(",", events));
    }

    static String message(String id) {
        return "{'type':'m.room.message','event_id':'%s','sender':'@alice:hs','content':{'body':'hi'}}".formatted(id);
    }

    static String state(String type, String content) {
        return "{'type':'%s','state_key':'','event_id':'$state','sender':'@alice:hs','content':%s}"
                .formatted(type, content);
    }

    static String joins(String user, String previousMembership) {
        return """
                {'type':'m.room.member','state_key':'%s','sender':'%s','event_id':'$join',
                 'content':{'membership':'join'},'unsigned':{'prev_content':{'membership':'%s'}}}
                """.formatted(user, user, previousMembership);
    }

    static List<String> ids(SyncBatch batch) {
        return batch.events().stream().map(event -> event.id().value()).toList();
    }

    /** Looking a device up may outlast its limit. The inbox then reads again, and so does this. */
    Reading.Clear readClear(RoomEvent event) {
        return (Reading.Clear) await().pollInSameThread()
                .until(() -> client.read(event), reading -> !(reading instanceof Reading.KeyMissing));
    }
}
