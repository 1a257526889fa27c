package ocbridge.console.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A page that keeps all that it is sent, and acknowledges nothing by itself. */
final class RecordingViewer implements Viewer {
    final List<Dismissal> dismissals = new CopyOnWriteArrayList<>();
    private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
    private volatile String replayed = "";

    @Override
    public void show(byte[] output) {
        shown.writeBytes(output);
    }

    @Override
    public void endReplay() {
        replayed = text();
    }

    @Override
    public void dismiss(Dismissal reason) {
        dismissals.add(reason);
    }

    String text() {
        return shown.toString(UTF_8);
    }

    String replayed() {
        return replayed;
    }
}
