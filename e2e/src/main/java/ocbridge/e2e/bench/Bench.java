package ocbridge.e2e.bench;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.matrix.SdkUser;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;

public final class Bench {
    private Bench() {}

    public static void main(String[] arguments) {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        Map<String, Consumer<Lab>> parts = new LinkedHashMap<>();
        parts.put("latency", lab -> new Latency(lab).run());
        parts.put("crowd", lab -> new Crowds(lab).fiftyRooms());
        parts.put("scale", lab -> new Crowds(lab).roomsAndTurtles());
        parts.put("growth", lab -> new Growth(lab).run());
        parts.put("rest", lab -> new Rest(lab).run());
        List<String> chosen = arguments.length == 0 ? List.copyOf(parts.keySet()) : List.of(arguments);
        if (!parts.keySet().containsAll(chosen)) {
            System.err.println("Usage: scripts/bench [" + String.join("] [", parts.keySet())
                    + "]\nWith no part named, it runs them all. JAVA_OPTS reaches the daemon.");
            System.exit(chosen.contains("--help") ? 0 : 2);
        }
        System.out.printf("%d cores, Java %s%n", Runtime.getRuntime().availableProcessors(), Runtime.version());
        makeClassData();
        for (String name : chosen) {
            System.out.printf("%n== %s%n", name);
            try (Lab lab = new Lab(name)) {
                requireNonNull(parts.get(name)).accept(lab);
            }
        }
        System.exit(0);
    }

    /** The launcher makes its class-data archive after a first run, which must not fall inside a measurement. */
    private static void makeClassData() {
        try (Lab lab = new Lab("first-run")) {
            SdkUser user = SdkUser.crossSigned(lab.rig, lab.user);
            Daemon daemon = lab.daemon(lab.realOpenCode().url()).serve();
            Chat.open(user, NewRoom.encrypted("first"), lab.bot).ask("hello");
            TurtleClient.of(daemon).ask("hello").ok();
            daemon.terminate();
        }
        Path folder = Installed.inProject("daemon/target/class-data");
        Wait.until(
                "the class data",
                () -> Files.notExists(folder)
                        || Unchecked.get(() -> {
                            try (Stream<Path> files = Files.walk(folder)) {
                                return files.noneMatch(file -> file.toString().contains(".loaded-"));
                            }
                        }));
    }
}
