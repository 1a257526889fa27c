package ocbridge.common.agent;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * A coding agent, as far as a turn needs one. Whatever else it can do is an optional ability. Calls block for a bounded
 * time, fail with a {@link BridgeException}, and are safe from several threads.
 */
public interface Agent {
    /** The version of an agent that will be started when it is first used. */
    String NOT_STARTED = "";

    /** Also proves that it answers and accepts our credentials. */
    String version();

    /** Whether {@link #prepare} can make a session obey that policy. If not, it gets no such prompt. Never blocks. */
    default boolean canEnforce(ToolPolicy tools) {
        return true;
    }

    /** @param directory null for the agent's own */
    Session createSession(String title, @Nullable String directory, SessionSetup setup);

    /** Makes the session ready for a prompt. Runs nothing, so it is always safe to repeat. */
    void prepare(Session session, SessionSetup setup);

    /** An id for the session's next prompt. Ask just before sending it, since it may depend on the latest message. */
    default MessageId nextMessageId(Session session) {
        return MessageId.generate();
    }

    /** Returns once the agent has the prompt. Repeat it only after {@link #read} found it unseen. */
    void submit(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments);

    /** The longest that a submitted turn may take to show among the {@link #activeSessions}. */
    Duration startDelay();

    /** The sessions at work, in these directories at least. */
    Set<SessionId> activeSessions(Set<String> directories);

    Reply read(Session session, MessageId prompt);

    /** Asks the turn to stop and drops the prompts that wait. The session may stay active for a moment. */
    void interrupt(Session session);

    AgentRequests requests();

    /** Empty if this agent lacks it. May call the agent. */
    default <T extends Ability> Optional<T> ability(Class<T> kind) {
        return Optional.of(this).filter(kind::isInstance).map(kind::cast);
    }

    /** @throws BridgeException {@code UNSUPPORTED} if this agent lacks it */
    default <T extends Ability> T require(Class<T> kind) {
        return require(kind, Failure.Kind.UNSUPPORTED);
    }

    /** For an ability that a user asked for, whose lack has a sentence of its own. */
    default <T extends Ability> T require(Class<T> kind, Failure.Kind ifLacking) {
        return ability(kind).orElseThrow(() -> new BridgeException(ifLacking));
    }
}
