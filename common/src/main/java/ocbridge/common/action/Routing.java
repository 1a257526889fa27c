package ocbridge.common.action;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.engine.Placement;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.TurnStore;
import org.jspecify.annotations.Nullable;

/** Lists the backends, and moves a conversation to one. */
public final class Routing {
    /**
     * @param version null if it does not answer
     * @param busy how many conversations have an unfinished turn on it
     * @param isUsable false if it cannot be made to ask, and {@code APPROVALS} wants it to
     */
    public record State(
            BackendName name, @Nullable String version, int busy, boolean isDefault, boolean canAsk, boolean isUsable) {
        public boolean isUp() {
            return version != null;
        }
    }

    private final Database database;
    private final ConversationStore conversations;
    private final TurnStore turns;
    private final Backends backends;
    private final Placement placement;
    private final ApprovalMode approvals;

    public Routing(
            Database database,
            ConversationStore conversations,
            TurnStore turns,
            Backends backends,
            Placement placement,
            ApprovalMode approvals) {
        this.database = database;
        this.conversations = conversations;
        this.turns = turns;
        this.backends = backends;
        this.placement = placement;
        this.approvals = approvals;
    }

    /** In the order of the settings. Calls no agent. */
    public Menu<BackendName> names() {
        return new Menu<>(backends.all().stream().map(Backend::name).toList(), BackendName::value);
    }

    /** In the same order. Probes them all at once, and waits three seconds at most. */
    public List<State> states() {
        Map<BackendName, Integer> busy = turns.busyByBackend();
        List<CompletableFuture<State>> probes = backends.all().stream()
                .map(backend -> backends.probe(backend)
                        .check()
                        .thenApply(version -> new State(
                                backend.name(),
                                version.orElse(null),
                                busy.getOrDefault(backend.name(), 0),
                                backends.defaults().contains(backend),
                                backend.agent().canEnforce(ApprovalMode.ASK.policy()),
                                isUsable(backend))))
                .toList();
        return probes.stream().map(CompletableFuture::join).toList();
    }

    /** Where the next prompt goes, even if that was removed. Empty while it is left to several defaults. Calls no agent. */
    public Optional<BackendName> current(Conversation conversation) {
        return placement.nameOf(conversation);
    }

    /**
     * The next prompt starts a new session there. The model, agent and project that were chosen on another backend are
     * forgotten. Calls no agent, and joins the caller's transaction.
     *
     * @throws BridgeException {@code BUSY}, {@code BACKEND_REMOVED}, {@code POLICY_UNENFORCEABLE}, or {@code UNSUPPORTED}
     *     for a turtle or an away run
     */
    public void enter(Actor actor, ConversationId id, BackendName name) {
        Right.SWITCH.require(actor);
        if (!isUsable(backends.get(name))) {
            throw new BridgeException(Failure.Kind.POLICY_UNENFORCEABLE, name.value());
        }
        database.atomically(() -> {
            Conversation conversation = conversations.get(id);
            if (!conversation.kind().isChat()) {
                throw new BridgeException(Failure.Kind.UNSUPPORTED);
            }
            turns.requireIdle(id);
            if (!conversation.backend().equals(Optional.of(name))) {
                conversations.choose(id, Choices.NONE.on(name));
            }
            conversations.moveTo(id, null);
        });
    }

    /**
     * Those choices, on a backend that can work unattended: the one that they name, or else one that suits. May wait for probes.
     *
     * @throws BridgeException {@code POLICY_UNENFORCEABLE} if the one named, or every one, cannot
     */
    public Choices placeUnattended(Choices choices) {
        BackendName named = choices.backend();
        if (named == null) {
            return choices.on(placement.pick(Routing::canWorkUnattended).name());
        }
        if (!canWorkUnattended(backends.get(named))) {
            throw new BridgeException(Failure.Kind.POLICY_UNENFORCEABLE, named.value());
        }
        return choices;
    }

    /** The rules on paths look at this machine's files. Each prompt is checked against its own rules again. */
    private static boolean canWorkUnattended(Backend backend) {
        ToolPolicy.Only tools = new ToolPolicy.Only(Rule.READING, Set.of(Rule.EDIT, Rule.SHELL));
        return backend.isLocal() && backend.agent().canEnforce(new ToolPolicy.Unattended(tools, List.of()));
    }

    private boolean isUsable(Backend backend) {
        return backend.agent().canEnforce(approvals.policy());
    }
}
