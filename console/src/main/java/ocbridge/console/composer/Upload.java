package ocbridge.console.composer;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import ocbridge.common.action.IncomingFile;
import ocbridge.common.text.Texts;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;

/** A file that was pasted, dropped or picked. It has arrived whole, so its size is known. */
record Upload(String key, MultiPart.Part part) implements IncomingFile {
    private static final int MAX_NAME = 255;

    /** A browser escapes the quotes in a file's name. */
    @Override
    public String name() {
        return Texts.oneLine(requireNonNullElse(part.getFileName(), "file").replace("%22", "\""), MAX_NAME);
    }

    @Override
    public long declaredSize() {
        return part.getLength();
    }

    @Override
    public Optional<byte[]> read(int maxBytes) throws IOException {
        if (part.getLength() > maxBytes) {
            return Optional.empty();
        }
        try (InputStream content = open()) {
            return Optional.of(content.readAllBytes());
        }
    }

    @Override
    public boolean copyTo(OutputStream target, int maxBytes) throws IOException {
        try (InputStream content = open()) {
            return content.transferTo(target) <= maxBytes;
        }
    }

    private InputStream open() {
        return Content.Source.asInputStream(part.createContentSource());
    }
}
