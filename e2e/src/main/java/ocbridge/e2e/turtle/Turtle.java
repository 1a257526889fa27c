package ocbridge.e2e.turtle;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.server.Daemon;

/** The real Lua programs on the CraftOS double, with a disk that lasts from one run to the next. */
public final class Turtle {
    public static final int COLUMNS = 39;

    private final Rig rig;
    private final Path disk;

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
    }

    public static Turtle connectedTo(Rig rig, Daemon daemon) {
        Turtle turtle = new Turtle(rig);
        Screen setup =
                turtle.type("set opencc.proxy_url " + daemon.url(), "set opencc.proxy_token " + Daemon.PROXY_TOKEN);
        if (!setup.succeeded()) {
            throw new IllegalStateException("The turtle refused its settings:\n" + setup.text());
        }
        return turtle;
    }

    /** Boots the turtle, and types these lines at its shell. */
    public Screen type(String... lines) {
        List<String> words = new ArrayList<>(
                List.of("lua5.2", Installed.inProject("lua/tests/turtle.lua").toString(), disk.toString()));
        words.addAll(List.of(lines));
        Rig.Finished run = rig.run(rig.command(disk, Map.of(), words), "");
        if (!run.errors().isEmpty()) {
            throw new IllegalStateException("The CraftOS double failed:\n" + run.errors());
        }
        return new Screen(run.output(), run.status() == 0);
    }
}
