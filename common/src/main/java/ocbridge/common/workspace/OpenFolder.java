package ocbridge.common.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Set;

/**
 * A project's folder that has passed the guard. On Linux, which can work relative to an open folder, a link that the
 * agent then puts on its path leads no write elsewhere.
 */
@SuppressWarnings("StreamResourceLeak") // It owns its stream, and closes it.
final class OpenFolder implements Closeable {
    private static final Set<OpenOption> CREATE = Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);

    private final DirectoryStream<Path> stream;
    private final Path path;

    private OpenFolder(DirectoryStream<Path> stream, Path path) {
        this.stream = stream;
        this.path = path;
    }

    /** Creates the folders above the file that are missing. */
    static OpenFolder above(Path root, Path relativeFile) throws IOException {
        OpenFolder folder = new OpenFolder(Files.newDirectoryStream(root), root);
        for (int depth = 0; depth < relativeFile.getNameCount() - 1; depth++) {
            try (OpenFolder parent = folder) {
                folder = parent.enter(relativeFile.getName(depth));
            }
        }
        return folder;
    }

    private OpenFolder enter(Path name) throws IOException {
        Path child = path.resolve(name);
        if (!Files.isDirectory(child, NOFOLLOW_LINKS)) {
            Files.createDirectory(child);
        }
        return new OpenFolder(
                stream instanceof SecureDirectoryStream<Path> secure
                        ? secure.newDirectoryStream(name, NOFOLLOW_LINKS)
                        : Files.newDirectoryStream(child),
                child);
    }

    FileChannel create(Path name) throws IOException {
        return stream instanceof SecureDirectoryStream<Path> secure
                ? (FileChannel) secure.newByteChannel(name, CREATE)
                : FileChannel.open(path.resolve(name), CREATE);
    }

    PosixFileAttributeView attributes(Path name) {
        return stream instanceof SecureDirectoryStream<Path> secure
                ? secure.getFileAttributeView(name, PosixFileAttributeView.class, NOFOLLOW_LINKS)
                : Files.getFileAttributeView(path.resolve(name), PosixFileAttributeView.class, NOFOLLOW_LINKS);
    }

    /** Replaces the target in one step. */
    void rename(Path name, Path target) throws IOException {
        if (stream instanceof SecureDirectoryStream<Path> secure) {
            secure.move(name, secure, target);
        } else {
            Files.move(path.resolve(name), path.resolve(target), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    void delete(Path name) throws IOException {
        if (stream instanceof SecureDirectoryStream<Path> secure) {
            secure.deleteFile(name);
        } else {
            Files.delete(path.resolve(name));
        }
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
