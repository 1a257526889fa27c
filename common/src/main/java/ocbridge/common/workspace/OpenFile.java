package ocbridge.common.workspace;

import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** A project's file that has passed the guard. It stays the same file whatever then happens to its path. */
public final class OpenFile implements Closeable {
    private static final Set<OpenOption> READ = Set.of(StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);

    private final SeekableByteChannel channel;
    private final long size;

    private OpenFile(SeekableByteChannel channel, long size) {
        this.channel = channel;
        this.size = size;
    }

    /** Follows no link, since the agent may have put one in a folder's place since the path was checked. */
    static OpenFile open(Path root, Path relative, long maxBytes) throws IOException {
        SeekableByteChannel channel;
        try (DirectoryStream<Path> top = Files.newDirectoryStream(root)) {
            // Only Linux can open a file relative to an open folder.
            channel = top instanceof SecureDirectoryStream<Path> secure
                    ? descend(secure, relative)
                    : Files.newByteChannel(root.resolve(relative), READ);
        }
        long size = channel.size();
        if (size > maxBytes) {
            channel.close();
            throw new FileRefusal(FileRefusal.Reason.TOO_LARGE, "That file is too large.");
        }
        return new OpenFile(channel, size);
    }

    private static SeekableByteChannel descend(SecureDirectoryStream<Path> folder, Path relative) throws IOException {
        if (relative.getNameCount() == 1) {
            return folder.newByteChannel(relative, READ);
        }
        try (SecureDirectoryStream<Path> child =
                folder.newDirectoryStream(relative.getName(0), LinkOption.NOFOLLOW_LINKS)) {
            return descend(child, relative.subpath(1, relative.getNameCount()));
        }
    }

    /** As it was when the file was opened. */
    public long size() {
        return size;
    }

    /** Reads from the beginning, one stream at a time. Closing the stream leaves the file open. */
    public InputStream read() throws IOException {
        return new FilterInputStream(Channels.newInputStream(channel.position(0))) {
            @Override
            public void close() {}
        };
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
