package ocbridge.daemon.managed;

import java.nio.file.Path;

/** A daemon for tests to kill: it starts OpenCode in the given state folder and workspace, and waits. */
public final class StandInDaemon {
    private StandInDaemon() {}

    public static void main(String[] args) throws InterruptedException {
        new ManagedOpenCode(Path.of(args[0]), Path.of(args[1]), System.getenv(), null).start();
        Thread.currentThread().join();
    }
}
