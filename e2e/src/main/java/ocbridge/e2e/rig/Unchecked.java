package ocbridge.e2e.rig;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A rig that cannot do its I/O can only fail, so its callers are spared the checked exceptions. */
public final class Unchecked {
    public interface Call<T> {
        T call() throws IOException, InterruptedException;
    }

    public interface Action {
        void run() throws IOException, InterruptedException;
    }

    private Unchecked() {}

    public static <T> T get(Call<T> call) {
        try {
            return call.call();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted", e);
        }
    }

    public static void run(Action action) {
        get(() -> {
            action.run();
            return true;
        });
    }
}
