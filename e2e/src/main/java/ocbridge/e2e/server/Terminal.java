package ocbridge.e2e.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import ocbridge.e2e.rig.Child;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.rig.Wait;

/** A person at a real pseudo-terminal, which util-linux's {@code script} provides. */
public final class Terminal implements AutoCloseable {
    private final Path screen;
    private final Child child;
    private int read;

    Terminal(Rig rig, ProcessBuilder program) {
        screen = rig.folder("terminal").resolve("screen");
        String line = program.command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" ", "stty cols 120 rows 40; exec ", ""));
        child = rig.startPiped(
                program.command("script", "-qefc", line, "/dev/null").redirectOutput(screen.toFile()));
    }

    /** Waits for this text, after whatever was waited for before. */
    public Terminal expect(String text) {
        read = Wait.until(text, this::screen, shown -> shown.indexOf(text, read) >= 0)
                        .indexOf(text, read)
                + text.length();
        return this;
    }

    public Terminal type(String line) {
        return press(line + "\n");
    }

    public Terminal press(String keys) {
        Unchecked.run(() -> {
            child.process().getOutputStream().write(keys.getBytes(UTF_8));
            child.process().getOutputStream().flush();
        });
        return this;
    }

    public String screen() {
        return new String(Unchecked.get(() -> Files.readAllBytes(screen)), UTF_8);
    }

    @Override
    public void close() {
        child.close();
    }
}
