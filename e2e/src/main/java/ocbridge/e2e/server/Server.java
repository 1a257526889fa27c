package ocbridge.e2e.server;

import java.util.ArrayList;
import java.util.List;
import ocbridge.e2e.rig.Child;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.rig.Wait;

/** A real server that can be stopped and started again, on the same port and with the same data. */
public abstract class Server implements AutoCloseable {
    final Rig rig;
    final int port = Ports.free();
    private final List<Child> runs = new ArrayList<>();

    Server(Rig rig) {
        this.rig = rig;
    }

    abstract ProcessBuilder command();

    abstract boolean isReady();

    public final String url() {
        return Ports.url(port);
    }

    /** Returns once the server answers. */
    public final void start() {
        launch();
        current().awaitReady(this::isReady);
    }

    /** Returns while the server is still starting. */
    public final void launch() {
        Wait.until("port " + port + " to be given back", () -> Ports.isFree(port));
        runs.add(rig.start(command()));
    }

    /** SIGKILL. */
    public final void kill() {
        current().kill();
    }

    /** Its port stays open, and nothing answers. */
    public final void whileFrozen(Runnable action) {
        signal("STOP");
        try {
            action.run();
        } finally {
            signal("CONT");
        }
    }

    private void signal(String name) {
        Unchecked.get(() -> new ProcessBuilder(
                        "sh", "-c", "kill -" + name + " " + process().pid())
                .start()
                .waitFor());
    }

    /** SIGTERM; returns the exit status. */
    public final int terminate() {
        return current().terminate();
    }

    public final void restart() {
        terminate();
        start();
    }

    /** All that the server has printed, over all its runs. */
    public final String log() {
        return current().log();
    }

    /** The processes that the current run has started and that still run. */
    final List<ProcessHandle> descendants() {
        return current().descendants();
    }

    public final ProcessHandle process() {
        return current().process().toHandle();
    }

    private Child current() {
        return runs.get(runs.size() - 1);
    }

    @Override
    public final void close() {
        runs.forEach(Child::close);
    }
}
