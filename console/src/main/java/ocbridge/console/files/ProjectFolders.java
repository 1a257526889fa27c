package ocbridge.console.files;

import java.nio.file.Path;
import java.util.List;
import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;

/** Finds a conversation's folder, which must be on this machine too. */
public record ProjectFolders(Core core, List<Path> secrets) {
    public ProjectFolder of(Conversation conversation) {
        String known = core.sessions().directory(conversation);
        return new ProjectFolder(Path.of(known == null ? core.projects().current(conversation) : known), secrets);
    }
}
