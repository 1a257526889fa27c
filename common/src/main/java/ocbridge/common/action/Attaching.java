package ocbridge.common.action;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.workspace.FileRefusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the files that users send with their prompts, and deletes the saved ones when they are old. */
public final class Attaching {
    private static final Logger LOG = LoggerFactory.getLogger(Attaching.class);

    private final ConversationStore conversations;
    private final ProjectFolders folders;
    private final FileLimits limits;

    public Attaching(ConversationStore conversations, ProjectFolders folders, FileLimits limits) {
        this.conversations = conversations;
        this.folders = folders;
        this.limits = limits;
    }

    public FileLimits limits() {
        return limits;
    }

    public PromptFiles begin(Conversation conversation) {
        return new PromptFiles(limits, () -> folders.local(conversation).inbox());
    }

    public void enforceRetention(Scheduler scheduler) {
        scheduler.every(
                Duration.ofHours(1),
                () -> Stream.of(Conversation.Kind.ROOM, Conversation.Kind.CONSOLE)
                        .flatMap(kind -> conversations.all(kind).stream())
                        .map(Conversation::session)
                        .filter(Objects::nonNull)
                        .map(folders::locate)
                        .filter(ProjectFolders.Location::isLocal)
                        .map(ProjectFolders.Location::directory)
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
}
