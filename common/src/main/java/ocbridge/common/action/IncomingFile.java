package ocbridge.common.action;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** A file that a user sends with a prompt, as its transport can read it. */
public interface IncomingFile {
    /** Names its origin. The same key and name are saved at the same path. */
    String key();

    String name();

    /** As its sender says, or 0. */
    long declaredSize();

    /** Empty if it is larger. */
    Optional<byte[]> read(int maxBytes) throws IOException;

    /** False if it is larger. */
    boolean copyTo(OutputStream target, int maxBytes) throws IOException;
}
