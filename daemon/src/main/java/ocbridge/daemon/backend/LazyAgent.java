package ocbridge.daemon.backend;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import ocbridge.common.agent.Ability;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.settings.SetupException;
import org.jspecify.annotations.Nullable;

/** An OpenCode that is started by the first call that needs it. A health check is no such call. */
public final class LazyAgent implements Agent {
    private final Supplier<Agent> starter;
    private volatile @Nullable Agent started;
    private volatile @Nullable Failure lastFailure;

    /** @param starter may throw a {@link SetupException}, and is then tried again by the next call */
    public LazyAgent(Supplier<Agent> starter) {
        this.starter = starter;
    }

    private synchronized Agent agent() {
        Agent agent = started;
        if (agent != null) {
            return agent;
        }
        try {
            agent = starter.get();
            started = agent;
            return agent;
        } catch (SetupException e) {
            Failure failure = new Failure(Failure.Kind.UPSTREAM_REFUSED, String.valueOf(e.getMessage()));
            lastFailure = failure;
            throw new BridgeException(failure, e);
        }
    }

    @Override
    public String version() {
        Agent agent = started;
        if (agent != null) {
            return agent.version();
        }
        Failure failure = lastFailure;
        if (failure != null) {
            throw new BridgeException(failure, null);
        }
        return NOT_STARTED;
    }

    @Override
    public Session createSession(String title, @Nullable String directory, SessionSetup setup) {
        return agent().createSession(title, directory, setup);
    }

    @Override
    public void prepare(Session session, SessionSetup setup) {
        agent().prepare(session, setup);
    }

    @Override
    public MessageId nextMessageId(Session session) {
        return agent().nextMessageId(session);
    }

    @Override
    public void submit(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments) {
        agent().submit(session, setup, id, prompt, attachments);
    }

    @Override
    public Duration startDelay() {
        return agent().startDelay();
    }

    @Override
    public Set<SessionId> activeSessions(Set<String> directories) {
        return agent().activeSessions(directories);
    }

    @Override
    public Reply read(Session session, MessageId prompt) {
        return agent().read(session, prompt);
    }

    @Override
    public void interrupt(Session session) {
        agent().interrupt(session);
    }

    @Override
    public AgentRequests requests() {
        return agent().requests();
    }

    @Override
    public <T extends Ability> Optional<T> ability(Class<T> kind) {
        return agent().ability(kind);
    }
}
