package ocbridge.e2e.rig;

import java.io.IOException;

public final class Background {
    private Background() {}

    /** For serving a socket. The other end hangs up or is killed at any time, and that ends it quietly. */
    public static void serve(Unchecked.Action action) {
        Thread thread = new Thread(() -> {
            try {
                action.run();
            } catch (IOException | InterruptedException ignored) {
                // As expected.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
