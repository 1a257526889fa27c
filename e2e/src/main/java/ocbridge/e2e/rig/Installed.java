package ocbridge.e2e.rig;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where the project is, and what {@code scripts/install-tools} installed for it. */
public final class Installed {
    private Installed() {}

    /** A path in the repository, from whichever of its folders the JVM runs in. */
    public static Path inProject(String path) {
        for (Path folder = Path.of("").toAbsolutePath(); folder != null; folder = folder.getParent()) {
            if (Files.exists(folder.resolve("scripts/install-tools"))) {
                return folder.resolve(path);
            }
        }
        throw new IllegalStateException("Run this from inside the repository");
    }

    public static Path tool(String path) {
        String tools = System.getenv("OCBRIDGE_TOOLS");
        if (tools == null) {
            throw new IllegalStateException(
                    "Use scripts/test, or first: export OCBRIDGE_TOOLS=$(scripts/install-tools)");
        }
        Path tool = Path.of(tools, path);
        if (!Files.exists(tool)) {
            throw new IllegalStateException(tool + " is missing: run scripts/install-tools");
        }
        return tool;
    }
}
