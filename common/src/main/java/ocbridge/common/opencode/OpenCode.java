package ocbridge.common.opencode;

import java.util.List;
import java.util.Set;
import ocbridge.common.failure.BridgeException;
import org.jspecify.annotations.Nullable;

/**
 * One OpenCode server, of either generation. Calls block for a bounded time and fail with a {@link BridgeException}.
 * Safe to call from several threads.
 */
public interface OpenCode {
    /** Also proves that the credentials are right. */
    ServerInfo info();

    boolean hasUsableModel(@Nullable String directory);

    /** @param directory null for the server's own */
    Session createSession(String title, @Nullable String directory, SessionSetup setup);

    /** Makes the session ready for a prompt. Runs nothing, so it is always safe to repeat. */
    void prepare(Session session, SessionSetup setup);

    /** An id for the session's next prompt. Ask just before sending it, since it may depend on the latest message. */
    default MessageId nextMessageId(Session session) {
        return MessageId.generate();
    }

    /** Returns once OpenCode has the prompt. Repeat it only after {@link #read} found it unseen. */
    void submit(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments);

    default void submit(Session session, SessionSetup setup, MessageId id, String prompt) {
        submit(session, setup, id, prompt, List.of());
    }

    /** The sessions at work, in these directories at least. */
    Set<SessionId> activeSessions(Set<String> directories);

    Reply read(Session session, MessageId prompt);

    /** Asks the turn to stop and drops the prompts that wait. The session may stay active for a moment. */
    void interrupt(Session session);

    RequestApi requests();

    Workbench workbench();

    /** A cheap look at a running turn. */
    Activity peek(Session session);

    /** Looks for the first turn after that message to have started with no prompt. */
    Unprompted findUnprompted(Session session, MessageId after);
}
