package ocbridge.daemon.cli;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import ocbridge.daemon.Daemon;
import ocbridge.daemon.Settings;
import picocli.CommandLine.Command;

@Command(name = "serve", description = "Serve, strictly from the settings.")
public final class ServeCommand implements Runnable {
    @Override
    public void run() {
        serve(Settings.load(System.getenv()), serving -> {});
    }

    /** Returns only by throwing: a signal ends the process, and the hook then stops the daemon. */
    static void serve(Settings settings, Consumer<Daemon.Serving> whenServing) {
        Daemon daemon = new Daemon(settings);
        Runtime.getRuntime().addShutdownHook(new Thread(daemon::close, "shutdown"));
        whenServing.accept(daemon.start());
        new CompletableFuture<Void>().join();
    }
}
