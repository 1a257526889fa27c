package ocbridge.e2e.server;

import java.nio.file.Path;
import ocbridge.e2e.rig.Installed;

/** The releases that {@code scripts/install-tools} installs. */
public enum OpenCodeRelease {
    V2("2.2.5"),
    V1("1.19.5"),
    /** The last to order messages by their ids. */
    V1_ID_ORDERED("1.18.14"),
    V1_OLDEST("1.15.13");

    private final String version;

    OpenCodeRelease(String version) {
        this.version = version;
    }

    public String version() {
        return version;
    }

    public boolean isV2() {
        return this == V2;
    }

    Path program() {
        return Installed.tool("bin/opencode-" + version);
    }
}
