package ocbridge.e2e.turtle;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import ocbridge.e2e.rig.Child;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.server.Daemon;

/** The real Lua programs on the CraftOS double, with a disk that lasts from one run to the next. */
public final class Turtle {
    public static final int COLUMNS = 39;

    private final Rig rig;
    private final Path disk;
    private final Path buttons;
    private final Map<String, String> environment = new HashMap<>();

    /** @param succeeded whether the last line typed did */
    public record Screen(String text, boolean succeeded) {
        /** The text with its wrapping undone. */
        public String unwrapped() {
            return text.replaceAll("\\s+", " ").strip();
        }
    }

    /** A turtle with no settings. */
    public Turtle(Rig rig) {
        this.rig = rig;
        disk = rig.folder("turtle");
        buttons = rig.folder("buttons");
        environment.put("TURTLE_BUTTONS", buttons.toString());
    }

    /** A turtle with an empty disk. */
    public static Turtle withoutOpencc(Rig rig) {
        Turtle turtle = new Turtle(rig);
        turtle.environment.put("TURTLE_BARE", "1");
        return turtle;
    }

    public static Turtle connectedTo(Rig rig, Daemon daemon) {
        return new Turtle(rig).connectTo(daemon);
    }

    /** A turtle with no settings, and the files that this release of opencc installed. */
    public static Turtle withRelease(Rig rig, String version) {
        Turtle turtle = withoutOpencc(rig);
        Path release = Installed.inProject("lua/tests/releases/" + version);
        try (Stream<Path> paths = Files.walk(release)) {
            paths.filter(Files::isRegularFile)
                    .forEach(file -> turtle.write(
                            release.relativize(file).toString(), Unchecked.get(() -> Files.readString(file))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return turtle;
    }

    /** Puts it in a world, given in the form that {@code lua/tests/craftos/world.lua} reads. */
    public Turtle in(String world) {
        Path file = rig.folder("world").resolve("world.json");
        Unchecked.run(() -> Files.writeString(file, world));
        environment.put("TURTLE_WORLD", file.toString());
        return this;
    }

    /** Makes each tick take real time, so that an order can be caught under way. */
    public Turtle withTick(Duration tick) {
        environment.put("TURTLE_TICK_MS", Long.toString(tick.toMillis()));
        return this;
    }

    public JsonNode world() {
        return Json.parse(
                Unchecked.get(() -> Files.readString(Path.of(requireNonNull(environment.get("TURTLE_WORLD"))))));
    }

    /** Boots the turtle, and types these lines for as long as it is left to run. */
    public Child start(String... lines) {
        return rig.start(command(lines));
    }

    public Turtle connectTo(Daemon daemon) {
        Screen setup = type("set opencc.proxy_url " + daemon.url(), "set opencc.proxy_token " + Daemon.PROXY_TOKEN);
        if (!setup.succeeded()) {
            throw new IllegalStateException("The turtle refused its settings:\n" + setup.text());
        }
        return this;
    }

    /** Boots the turtle, and types these lines at its shell. */
    public Screen type(String... lines) {
        Rig.Finished run = rig.run(command(lines), "");
        if (!run.errors().isEmpty()) {
            throw new IllegalStateException("The CraftOS double failed:\n" + run.errors());
        }
        return new Screen(run.output(), run.status() == 0);
    }

    /** The same, for a line that is expected to take longer than a test usually waits. */
    public Screen typeSlow(Duration expected, String line) {
        try (Child child = rig.start(command(line))) {
            Unchecked.get(() -> child.process().waitFor(expected.toSeconds(), TimeUnit.SECONDS));
            boolean succeeded = child.awaitExit() == 0;
            return new Screen(child.log(), succeeded);
        }
    }

    /** The same as {@link #type}, for a test that acts meanwhile. */
    public CompletableFuture<Screen> startTyping(String... lines) {
        return CompletableFuture.supplyAsync(() -> type(lines), task -> new Thread(task).start());
    }

    public void holdCtrlT() {
        Unchecked.run(() -> Files.createFile(buttons.resolve("terminate")));
    }

    /** Loses the running program. Typing goes on with the next line, on a blank screen. */
    public void reboot() {
        Unchecked.run(() -> Files.createFile(buttons.resolve("reboot")));
    }

    public void write(String file, String content) {
        Path path = disk.resolve(file);
        Unchecked.run(() -> Files.createDirectories(path.getParent()));
        Unchecked.run(() -> Files.writeString(path, content));
    }

    public String read(String file) {
        return Unchecked.get(() -> Files.readString(disk.resolve(file)));
    }

    private ProcessBuilder command(String... lines) {
        List<String> words = new ArrayList<>(
                List.of("lua5.2", Installed.inProject("lua/tests/turtle.lua").toString(), disk.toString()));
        words.addAll(List.of(lines));
        return rig.command(disk, environment, words);
    }
}
