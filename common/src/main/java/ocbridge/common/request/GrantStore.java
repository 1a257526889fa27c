package ocbridge.common.request;

import java.util.HashSet;
import java.util.List;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Wildcard;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.storage.Database;

/** Stores "always" grants per session, since OpenCode's own apply to every session. A grant never overrides a denial. */
record GrantStore(Database database) {

    void add(Request request, Ask.Permission permission) {
        long conversation = request.conversation().value();
        database.update(
                "DELETE FROM request_grant WHERE conversation_id = ? AND session_id <> ?",
                conversation,
                request.root().value());
        for (String pattern : new HashSet<>(permission.patterns())) {
            database.update(
                    "INSERT INTO request_grant (conversation_id, session_id, action, pattern) VALUES (?, ?, ?, ?)",
                    conversation,
                    request.root().value(),
                    permission.action(),
                    pattern);
        }
    }

    void revoke(ConversationId conversation) {
        database.update("DELETE FROM request_grant WHERE conversation_id = ?", conversation.value());
    }

    boolean covers(ConversationId conversation, SessionId root, Ask.Permission permission) {
        // "echo *" would otherwise grant writing to any file, and "git *" any program that PATH calls git.
        if (permission.action().equals(Rule.SHELL) && !ShellCommands.isOnlyItsResources(permission)) {
            return false;
        }
        List<String> patterns = database.list(
                row -> row.text("pattern"),
                "SELECT pattern FROM request_grant WHERE conversation_id = ? AND session_id = ? AND action = ?",
                conversation.value(),
                root.value(),
                permission.action());
        return !permission.resources().isEmpty()
                && permission.resources().stream()
                        .allMatch(
                                resource -> patterns.stream().anyMatch(pattern -> Wildcard.matches(pattern, resource)));
    }
}
