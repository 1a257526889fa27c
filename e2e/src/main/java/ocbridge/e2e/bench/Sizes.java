package ocbridge.e2e.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.DoubleSupplier;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeServer;

/** What a turn, a page and a search cost with ten times the turns, the routines and the files, on a real OpenCode. */
final class Sizes {
    private static final int REPEATS = 15;
    private static final int ROUTINES_IN_A_CONVERSATION = 20;
    private static final int FILES_IN_A_FOLDER = 100;

    private final OpenCodeServer openCode;
    private final Daemon daemon;
    private final Lab lab;
    private final Listener person;

    Sizes(Lab lab) {
        this.lab = lab;
        openCode = lab.realOpenCode();
        daemon = lab.daemon(openCode.url()).serve();
        person = new Listener(lab.user);
    }

    void run() {
        grow(
                "turns",
                1000,
                (room, turn) -> person.exchange(room, "turn " + turn),
                id -> "/sessions/" + id,
                id -> "/sessions/" + id + "/history?search=turn");
        grow(
                "routines",
                1000 / ROUTINES_IN_A_CONVERSATION,
                (room, count) -> addRoutines(),
                id -> "/routines",
                id -> "/?search=turn");
        grow(
                "files",
                100_000 / FILES_IN_A_FOLDER,
                (room, folder) -> addFiles(folder),
                id -> "/ui/sessions/" + id + "/folder?path=0/1",
                id -> "/ui/sessions/" + id + "/files?search=nowhere");
    }

    private void grow(
            String what,
            int steps,
            ObjIntConsumer<String> step,
            UnaryOperator<String> page,
            UnaryOperator<String> search) {
        String room = Chat.open(person.user, NewRoom.plain(what), lab.bot).room();
        person.exchange(room, "first");
        String id = daemon.admin().get("/api/sessions?limit=1").ok().at("/0/id").asText();
        for (int done = 1; done <= steps; done++) {
            step.accept(room, done);
            if (done == steps / 10 || done == steps) {
                Lab.report(
                        "%-8s %-8s turn %s; page %s; search %s",
                        what,
                        done == steps ? "all" : "a tenth",
                        repeat(() -> person.exchange(room, "timed")),
                        repeat(() -> fetch(page.apply(id))),
                        repeat(() -> fetch(search.apply(id))));
            }
        }
    }

    private void addRoutines() {
        Http forms = daemon.admin().with("Content-Type", "application/x-www-form-urlencoded");
        String page = forms.send("POST", "/ui/sessions", "")
                .headers()
                .firstValue("Location")
                .orElseThrow();
        for (int i = 0; i < ROUTINES_IN_A_CONVERSATION; i++) {
            forms.send("POST", "/ui" + page + "/routines", "when=every+2h&prompt=check")
                    .ok();
        }
    }

    private void addFiles(int number) {
        Path folder = openCode.workspace().resolve(number / FILES_IN_A_FOLDER + "/" + number);
        Unchecked.run(() -> {
            Files.createDirectories(folder);
            for (int i = 0; i < FILES_IN_A_FOLDER; i++) {
                Files.createFile(folder.resolve(i + ".txt"));
            }
        });
    }

    private double fetch(String path) {
        return Samples.time(() -> Lab.require(daemon.admin().get(path).status() == 200, path));
    }

    private static Samples repeat(DoubleSupplier measure) {
        Samples times = new Samples();
        IntStream.range(0, REPEATS).forEach(unused -> times.add(measure.getAsDouble()));
        return times;
    }
}
