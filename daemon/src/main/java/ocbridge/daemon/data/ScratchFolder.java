package ocbridge.daemon.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An empty folder in {@code DATA_DIR}, for whoever holds the lock. Its name is fixed, so a kill leaves one at most. */
public record ScratchFolder(Path path) implements AutoCloseable {
    public static ScratchFolder in(DataFolder data) throws IOException {
        ScratchFolder scratch = new ScratchFolder(data.path().resolve("scratch"));
        scratch.close();
        Files.createDirectory(scratch.path());
        return scratch;
    }

    @Override
    public void close() throws IOException {
        FileTree.delete(path);
    }
}
