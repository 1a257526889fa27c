package ocbridge.matrix.attachment;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import ocbridge.common.action.Attaching;
import ocbridge.common.action.FileLimits;
import ocbridge.common.action.FileNotTaken;
import ocbridge.common.action.IncomingFile;
import ocbridge.common.action.PromptFiles;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.MatrixStatus;

/** Downloads a prompt's files from the homeserver. */
public record FileFetcher(MatrixClient client, Attaching attaching, Scheduler scheduler, Language language) {
    private static final Duration RETRY_FOR = Duration.ofSeconds(15);
    private static final Duration SHORTEST_LIMIT = Duration.ofSeconds(28);
    private static final int SLOWEST_BYTES_PER_SECOND = 500_000;

    /**
     * @param receivedAt when the message came, which bounds the retries
     * @param mayInline false to save every file
     * @throws FileNotDelivered for the first file that cannot reach the agent
     */
    public PromptFiles fetch(Conversation conversation, List<SentFile> files, Instant receivedAt, boolean mayInline) {
        if (files.size() > FileLimits.MAX_FILES) {
            throw new FileNotDelivered(files.get(0), Phrase.FILES_TOO_MANY.in(language, FileLimits.MAX_FILES));
        }
        PromptFiles fetched = attaching.begin(conversation);
        for (SentFile file : files) {
            try {
                fetched.add(new Download(client, file), mayInline);
            } catch (FileNotTaken e) {
                throw new FileNotDelivered(file, e.in(language));
            } catch (MatrixException.Refused e) {
                throw unreadable(file);
            } catch (MatrixException.Unavailable e) {
                // The room's later messages, "!stop" among them, wait behind this one.
                if (client.status().state() != MatrixStatus.State.SYNCING
                        || !scheduler.hasPassed(RETRY_FOR, receivedAt)) {
                    throw e;
                }
                throw unreadable(file);
            }
        }
        return fetched;
    }

    private FileNotDelivered unreadable(SentFile file) {
        return new FileNotDelivered(file, Phrase.FILE_UNREADABLE.in(language, file.name()));
    }

    private record Download(MatrixClient client, SentFile file) implements IncomingFile {
        @Override
        public String key() {
            return file.key();
        }

        @Override
        public String name() {
            return file.name();
        }

        @Override
        public long declaredSize() {
            return file.declaredSize();
        }

        @Override
        public Optional<byte[]> read(int maxBytes) {
            return client.download(Json.write(file.content()), maxBytes);
        }

        @Override
        public boolean copyTo(OutputStream target, int maxBytes) throws IOException {
            long expected = file.declaredSize() > 0 ? file.declaredSize() : maxBytes;
            Duration limit = SHORTEST_LIMIT.plusSeconds(expected / SLOWEST_BYTES_PER_SECOND);
            return client.download(Json.write(file.content()), maxBytes, limit, target);
        }
    }
}
