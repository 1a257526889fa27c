package ocbridge.matrix.attachment;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.agent.Attachment;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.ByteSize;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Json;
import ocbridge.common.text.MediaTypes;
import ocbridge.common.workspace.FileRefusal;
import ocbridge.common.workspace.ProjectInbox;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.MatrixStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Downloads a prompt's files. Pictures and short texts go into the prompt, and all others into the project's inbox. */
public record FileFetcher(
        MatrixClient client,
        Conversations conversations,
        ProjectFolders folders,
        Scheduler scheduler,
        MatrixSettings settings) {
    /** @param paths of the saved files, from the project's folder */
    public record Fetched(List<Attachment> inline, List<String> paths) {}

    private static final Logger LOG = LoggerFactory.getLogger(FileFetcher.class);
    /** For all of one prompt's texts. More would fill the model's context, and the agent can search a saved file. */
    private static final int MAX_INLINE_TEXT_BYTES = 100_000;

    private static final int MAX_INLINE_BYTES = Attachment.MAX_TOTAL_MB * 1_000_000;
    /** One gallery can name a thousand, and a stranger's can be replied to. */
    private static final int MAX_FILES = 20;

    private static final String TEXT = "text/plain";
    private static final Duration RETRY_FOR = Duration.ofSeconds(15);
    private static final Duration SHORTEST_LIMIT = Duration.ofSeconds(28);
    private static final int SLOWEST_BYTES_PER_SECOND = 500_000;

    public void enforceRetention() {
        scheduler.every(
                Duration.ofHours(1),
                () -> conversations.all(Conversation.Kind.ROOM).stream()
                        .map(Conversation::session)
                        .filter(Objects::nonNull)
                        .map(session -> session.directory())
                        .distinct()
                        .forEach(this::prune));
    }

    /** By the system's clock, which is the one that dates files. */
    private void prune(String directory) {
        try {
            folders.at(directory).inbox().prune(Instant.now());
        } catch (FileRefusal e) {
            LOG.debug("No files are saved in {}", directory);
        }
    }

    /**
     * @param receivedAt when the message came, which bounds the retries
     * @param mayInline false to save every file
     * @throws FileNotDelivered for the first file that cannot reach the agent
     */
    public Fetched fetch(Conversation conversation, List<SentFile> files, Instant receivedAt, boolean mayInline) {
        if (files.size() > MAX_FILES) {
            throw new FileNotDelivered(files.get(0), Phrase.FILES_TOO_MANY.in(settings.language(), MAX_FILES));
        }
        Fetched fetched = new Fetched(new ArrayList<>(), new ArrayList<>());
        for (SentFile file : files) {
            try {
                add(conversation, file, mayInline, fetched);
            } catch (MatrixException.Refused e) {
                throw notDelivered(file, Phrase.FILE_UNREADABLE);
            } catch (MatrixException.Unavailable e) {
                // The room's later messages, "!stop" among them, wait behind this one.
                if (client.status().state() != MatrixStatus.State.SYNCING
                        || !scheduler.hasPassed(RETRY_FOR, receivedAt)) {
                    throw e;
                }
                throw notDelivered(file, Phrase.FILE_UNREADABLE);
            } catch (FileRefusal e) {
                boolean isHome = e.reason() == FileRefusal.Reason.HOME_FOLDER;
                throw notDelivered(file, isHome ? Phrase.FILE_IN_HOME_FOLDER : Phrase.FILE_PROJECT_ELSEWHERE);
            } catch (IOException | UncheckedIOException e) {
                LOG.warn("Cannot save a file in its project: {}", e.toString());
                throw notDelivered(file, Phrase.FILE_NOT_SAVED);
            }
        }
        return fetched;
    }

    /** The type is read from the bytes: on v1, one file that the model cannot take spoils later turns too. */
    private void add(Conversation conversation, SentFile file, boolean mayInline, Fetched fetched) throws IOException {
        if (file.declaredSize() > settings.maxFileBytes()) {
            throw notDelivered(file, Phrase.FILE_TOO_LARGE);
        }
        int room = Math.min(
                Math.min(settings.maxAttachmentBytes(), settings.maxFileBytes()),
                MAX_INLINE_BYTES - bytesOf(fetched, ""));
        Optional<byte[]> small = mayInline && file.declaredSize() <= room
                ? client.download(Json.write(file.content()), room)
                : Optional.empty();
        Optional<Attachment> inline = small.flatMap(data -> MediaTypes.of(data)
                .filter(type -> !type.equals(TEXT) || bytesOf(fetched, TEXT) + data.length <= MAX_INLINE_TEXT_BYTES)
                .map(type -> new Attachment(file.name(), type, data)));
        if (inline.isPresent()) {
            fetched.inline().add(inline.get());
            return;
        }
        ProjectInbox inbox = folders.local(conversation).inbox();
        inbox.prune(Instant.now());
        fetched.paths()
                .add(inbox.save(
                                file.key(),
                                file.name(),
                                small.map(FileFetcher::copying).orElse(streaming(file)))
                        .orElseThrow(() -> notDelivered(file, Phrase.FILE_TOO_LARGE)));
    }

    private static ProjectInbox.Source copying(byte[] data) {
        return target -> {
            target.write(data);
            return true;
        };
    }

    private ProjectInbox.Source streaming(SentFile file) {
        long expected = file.declaredSize() > 0 ? file.declaredSize() : settings.maxFileBytes();
        Duration limit = SHORTEST_LIMIT.plusSeconds(expected / SLOWEST_BYTES_PER_SECOND);
        return target -> client.download(Json.write(file.content()), settings.maxFileBytes(), limit, target);
    }

    private static int bytesOf(Fetched fetched, String typePrefix) {
        return fetched.inline().stream()
                .filter(file -> file.mimeType().startsWith(typePrefix))
                .mapToInt(file -> file.data().length)
                .sum();
    }

    private FileNotDelivered notDelivered(SentFile file, Phrase cause) {
        return new FileNotDelivered(
                file,
                cause.in(settings.language(), file.name(), ByteSize.of(settings.maxFileBytes(), settings.language())));
    }
}
