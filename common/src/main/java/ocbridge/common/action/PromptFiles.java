package ocbridge.common.action;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ocbridge.common.agent.Attachment;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.MediaTypes;
import ocbridge.common.workspace.FileRefusal;
import ocbridge.common.workspace.ProjectInbox;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Collects one prompt's files. Pictures and short texts go into the prompt, and all others into the project's inbox. */
public final class PromptFiles {
    private static final Logger LOG = LoggerFactory.getLogger(PromptFiles.class);
    /** For all of one prompt's texts. More would fill the model's context, and the agent can search a saved file. */
    private static final int MAX_INLINE_TEXT_BYTES = 100_000;

    private static final int MAX_INLINE_BYTES = Attachment.MAX_TOTAL_MB * 1_000_000;
    private static final String TEXT = "text/plain";

    private final FileLimits limits;
    private final Supplier<ProjectInbox> inbox;
    private final List<Attachment> inline = new ArrayList<>();
    private final List<String> paths = new ArrayList<>();

    PromptFiles(FileLimits limits, Supplier<ProjectInbox> inbox) {
        this.limits = limits;
        this.inbox = inbox;
    }

    /** The words of a prompt that has only files. */
    public static String withNoMessage(List<String> names) {
        return "Sent with no message: " + String.join(", ", names);
    }

    /** Takes a file that is ready, which leaves less room for those that follow. */
    public void include(Attachment file) {
        inline.add(file);
    }

    /**
     * May call the agent.
     *
     * @param mayInline false to save it, whatever it is
     * @throws FileNotTaken if it cannot reach the agent
     */
    public void add(IncomingFile file, boolean mayInline) {
        if (file.declaredSize() > limits.maxBytes()) {
            throw notTaken(file, Phrase.FILE_TOO_LARGE);
        }
        int room = Math.min(Math.min(limits.maxInlineBytes(), limits.maxBytes()), MAX_INLINE_BYTES - inlineBytes(""));
        try {
            Optional<byte[]> small = mayInline && file.declaredSize() <= room ? file.read(room) : Optional.empty();
            Optional<Attachment> attachment = small.flatMap(data -> asAttachment(file, data));
            if (attachment.isPresent()) {
                inline.add(attachment.get());
            } else {
                save(file, small.map(PromptFiles::copying).orElse(target -> file.copyTo(target, limits.maxBytes())));
            }
        } catch (FileRefusal e) {
            boolean isHome = e.reason() == FileRefusal.Reason.HOME_FOLDER;
            throw notTaken(file, isHome ? Phrase.FILE_IN_HOME_FOLDER : Phrase.FILE_PROJECT_ELSEWHERE);
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("Cannot save a file in its project: {}", e.toString());
            throw notTaken(file, Phrase.FILE_NOT_SAVED);
        }
    }

    public List<Attachment> inline() {
        return List.copyOf(inline);
    }

    /** The prompt, with the paths of the files that were saved. */
    public String addNoteTo(String prompt) {
        return SavedFilesNote.add(prompt, paths);
    }

    /** The type is read from the bytes: on v1, one file that the model cannot take spoils later turns too. */
    private Optional<Attachment> asAttachment(IncomingFile file, byte[] data) {
        return MediaTypes.of(data)
                .filter(type -> !type.equals(TEXT) || inlineBytes(TEXT) + data.length <= MAX_INLINE_TEXT_BYTES)
                .map(type -> new Attachment(file.name(), type, data));
    }

    private void save(IncomingFile file, ProjectInbox.Source source) throws IOException {
        ProjectInbox folder = inbox.get();
        folder.prune(Instant.now());
        paths.add(
                folder.save(file.key(), file.name(), source).orElseThrow(() -> notTaken(file, Phrase.FILE_TOO_LARGE)));
    }

    private static ProjectInbox.Source copying(byte[] data) {
        return target -> {
            target.write(data);
            return true;
        };
    }

    private int inlineBytes(String typePrefix) {
        return inline.stream()
                .filter(file -> file.mimeType().startsWith(typePrefix))
                .mapToInt(file -> file.data().length)
                .sum();
    }

    private FileNotTaken notTaken(IncomingFile file, Phrase reason) {
        return new FileNotTaken(reason, file.name(), limits.maxBytes());
    }
}
