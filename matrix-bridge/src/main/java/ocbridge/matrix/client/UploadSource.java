package ocbridge.matrix.client;

import java.io.IOException;
import java.io.InputStream;

/** The bytes of an upload. */
public interface UploadSource {
    /** From the beginning, each time: a request may be sent again on a new connection. */
    InputStream open() throws IOException;
}
