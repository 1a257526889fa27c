package ocbridge.common.engine;

import java.util.List;
import java.util.Optional;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.SessionId;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.request.Delivery;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestListener;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One {@link TurnEngine} for each backend. They share no thread, so one that hangs delays no other. */
public final class Engines implements RequestListener {
    private static final Logger LOG = LoggerFactory.getLogger(Engines.class);

    private final List<TurnEngine> engines;
    private final Database database;
    private final TurnStore turns;
    private final Deadlines deadlines;

    public Engines(List<TurnEngine> engines, Database database, TurnStore turns, Deadlines deadlines) {
        this.engines = engines;
        this.database = database;
        this.turns = turns;
        this.deadlines = deadlines;
    }

    public void start() {
        List<Turn> heads = turns.heads();
        if (!heads.isEmpty()) {
            LOG.info("Going on with the unfinished turns of {} conversations", heads.size());
        }
        heads.forEach(this::watchDeadlines);
        engines.forEach(TurnEngine::start);
    }

    /** Polls now rather than at the next interval. */
    public void wake() {
        engines.forEach(TurnEngine::wake);
    }

    /** Acts on what a transport has just stored, without waiting for a poll that may be slow. Only the turn's own engine will. */
    public void wake(Turn turn) {
        watchDeadlines(turn);
        engines.forEach(engine -> engine.wake(turn.conversation()));
    }

    public void onEvent(BackendName backend, AgentEvent event) {
        of(backend).ifPresent(engine -> engine.onEvent(event));
    }

    /** The running turn's latest text, as far as its backend's events have brought it. */
    public String streamedText(SessionId session) {
        return engines.stream()
                .map(engine -> engine.streamedText(session))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }

    @Override
    public void asked(Conversation conversation, Request request) {}

    /** A decision goes to the agent at once, not at the next poll. */
    @Override
    public void resolved(Conversation conversation, Request request, Request.Resolution resolution) {
        database.afterCommit(() -> wake(request.session().backend()));
    }

    /** An approval that was taken back becomes a denial, which is still to be sent. */
    @Override
    public void delivered(Conversation conversation, Request request, Delivery delivery) {
        if (delivery != Delivery.TAKEN) {
            database.afterCommit(() -> wake(request.session().backend()));
        }
    }

    private void watchDeadlines(Turn turn) {
        deadlines.watch(turn, () -> Optional.ofNullable(turn.session()).ifPresent(session -> wake(session.backend())));
    }

    /** Any engine settles the work of a removed backend. */
    private void wake(BackendName backend) {
        of(backend).ifPresentOrElse(TurnEngine::wake, this::wake);
    }

    private Optional<TurnEngine> of(BackendName backend) {
        return engines.stream()
                .filter(engine -> engine.backend().equals(backend))
                .findFirst();
    }
}
