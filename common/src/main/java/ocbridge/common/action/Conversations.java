package ocbridge.common.action;

import java.util.List;
import java.util.Optional;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionFactory;
import ocbridge.common.engine.Placement;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.TurnStore;
import org.jspecify.annotations.Nullable;

/** Finds, creates and labels conversations. */
public final class Conversations {

    private final Database database;
    private final ConversationStore store;
    private final TurnStore turns;
    private final Placement placement;
    private final Transports transports;

    public Conversations(
            Database database, ConversationStore store, TurnStore turns, Placement placement, Transports transports) {
        this.transports = transports;
        this.database = database;
        this.store = store;
        this.turns = turns;
        this.placement = placement;
    }

    public Optional<Conversation> find(ConversationId id) {
        return store.find(id);
    }

    public Optional<Conversation> find(Conversation.Kind kind, String address) {
        return store.find(kind, address);
    }

    public Conversation get(ConversationId id) {
        return store.get(id);
    }

    public Optional<Conversation> holding(SessionId session) {
        return store.holding(session);
    }

    public List<Conversation> all(Conversation.Kind kind) {
        return store.all(kind);
    }

    public void relabel(ConversationId id, String label) {
        store.relabel(id, label);
    }

    /** Tells a conversation's users what the admin did to it. Joins the caller's transaction. */
    public void informIfAdmin(Actor actor, Conversation conversation, Sentence news) {
        transports.informIfAdmin(actor, conversation, List.of(news));
    }

    /** Joins the caller's transaction. */
    public void inform(Conversation conversation, List<Sentence> news) {
        transports.inform(conversation, news);
    }

    /** For a room that was upgraded. */
    public void move(ConversationId id, String address) {
        store.move(id, address);
    }

    /** Those with an unfinished turn. */
    public List<Conversation> busy(Conversation.Kind kind) {
        return database.transaction(db -> turns.heads().stream()
                .filter(turn -> turn.kind() == kind)
                .map(turn -> store.get(turn.conversation()))
                .toList());
    }

    public int countBusy() {
        return turns.heads().size();
    }

    /** Whether any whose address lies between those two has an unfinished turn. */
    public boolean anyBusy(Conversation.Kind kind, String from, String to) {
        return turns.anyUnfinishedBetween(kind, from, to);
    }

    /** The conversation has no session until its first prompt. */
    public Conversation create(Conversation.Kind kind, String address, String label, Choices choices) {
        return create(kind, address, "", label, choices, null);
    }

    /**
     * For a transport whose callers hold a session's id before their first prompt. Calls the agent. The session has no tools
     * until a prompt sets its rules.
     *
     * @param directory a folder of this machine; null for the default project
     * @param later the policies that its prompts may have. Its backend must be able to enforce them all
     */
    public Session createSession(@Nullable String directory, String title, List<ToolPolicy> later) {
        ToolPolicy none = new ToolPolicy.NoTools();
        Backend backend = placement.pick(candidate -> (directory == null || candidate.isLocal())
                && candidate.agent().canEnforce(none)
                && later.stream().allMatch(candidate.agent()::canEnforce));
        return new SessionFactory(backend).createIn(directory, title, none);
    }

    public Conversation create(
            Conversation.Kind kind,
            String address,
            String owner,
            String label,
            Choices choices,
            @Nullable Session session) {
        return database.transaction(db -> {
            ConversationId id = store.open(kind, address, owner).id();
            store.relabel(id, label);
            store.choose(id, choices);
            store.bind(id, session);
            return store.get(id);
        });
    }
}
