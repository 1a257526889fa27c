package ocbridge.e2e.bench;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;

/** Whether the daemon's own cost grows with its history, its table or a reply. OpenCode is the fake, so the rest is ours. */
record Growth(Lab lab) {
    private static final int BATCH = 1000;
    private static final int REPEATS = 9;

    void run() {
        Daemon daemon;
        try (FakeOpenCode openCode = new FakeOpenCode()) {
            daemon = lab.daemon(openCode.url()).serve();
            for (int done = BATCH; done <= 10_000; done += BATCH) {
                Lab.report("turns up to %5d: %s; %s", done, ask(daemon), Footprint.of(daemon));
            }
            replies(daemon);
            daemon.terminate();
        }
        addRows(daemon.dataDir(), 100_000);
        try (FakeOpenCode openCode = new FakeOpenCode()) {
            daemon.set("OPENCODE_BASE_URL", openCode.url()).start();
            ask(daemon);
            Lab.report("with 100,000 rows: %s; %s", ask(daemon), Footprint.of(daemon));
            for (String query : List.of("", "?search=row+99999")) {
                Samples page = new Samples();
                IntStream.range(0, REPEATS)
                        .forEach(unused -> page.add(Samples.time(() ->
                                Lab.require(daemon.admin().get("/" + query).status() == 200, "the page"))));
                Lab.report("  the console's /%s: %s", query, page);
            }
            Lab.require(daemon.admin().get("/api/sessions").ok().size() > 100_000, "the whole table");
            Lab.report("  after listing them all: %s", Footprint.of(daemon));
        }
    }

    private static Samples ask(Daemon daemon) {
        TurtleClient turtle = TurtleClient.of(daemon);
        String session = turtle.createSession("growth");
        Samples times = new Samples();
        for (int i = 0; i < BATCH; i++) {
            times.add(Samples.time(() ->
                    Lab.require(turtle.ask(session, "hello").field("reply").equals("echo: hello"), "a turn")));
        }
        return times;
    }

    private void replies(Daemon daemon) {
        Listener person = new Listener(lab.user);
        String room = Chat.open(person.user, NewRoom.plain("long"), lab.bot).room();
        TurtleClient turtle = TurtleClient.of(daemon);
        for (int length : List.of(250_000, 500_000, 1_000_000)) {
            Samples toTurtle = new Samples();
            Samples toRoom = new Samples();
            for (int i = 0; i < REPEATS; i++) {
                toTurtle.add(Samples.time(() -> turtle.ask(
                                Json.object().put("prompt", "@long " + length).put("charset", "latin1"))
                        .ok()));
                CompletableFuture<String> beginning = person.next(room);
                toRoom.add(Samples.time(() -> {
                    person.user.say(room, "@long " + length);
                    beginning.join();
                }));
                Wait.until(
                        "the file",
                        () -> daemon.admin()
                                        .get("/ready")
                                        .json()
                                        .path("outboxDepth")
                                        .asInt()
                                == 0);
            }
            Lab.report(
                    "a reply of %,d characters: turtle %s; room %s; %s",
                    length, toTurtle, toRoom, Footprint.of(daemon));
        }
    }

    private static void addRows(Path data, int count) {
        try (Connection database = DriverManager.getConnection("jdbc:h2:file:" + data.resolve("ocbridge"), "", "");
                Statement statement = database.createStatement()) {
            statement.execute("""
                    INSERT INTO conversation (kind, address, owner, label, session_id, directory, created_at, last_used_at)
                    SELECT 'ROOM', '!row' || X, '', 'row ' || X, 'ses_row' || X, '/fake', NOW(), DATEADD(SECOND, -X, NOW()) FROM SYSTEM_RANGE(1, %d)""".formatted(count));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
