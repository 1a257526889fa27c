package ocbridge.common.turtle;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Deciding;
import ocbridge.common.action.Right;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;
import ocbridge.common.token.TurtleTokens;
import ocbridge.common.turn.Turn;
import org.jspecify.annotations.Nullable;

/** Gives a turtle to one conversation at a time. Each call only uses the database, and may throw {@link Declined}. */
public final class Holding {
    private final Database database;
    private final TurtleStore turtles;
    private final TurtleLink link;
    private final Conversations conversations;
    private final TurnQueries turns;
    private final Deciding deciding;

    /**
     * @param token its token's name
     * @param holder the conversation that drives it
     */
    public record Listed(
            Turtle turtle,
            String token,
            boolean isPresent,
            @Nullable Conversation holder) {
        public Sentence summary() {
            TurtleState state = turtle.state();
            if (!isPresent || state == null) {
                return TurtlePhrase.ABSENT.with(turtle.name(), token);
            }
            return (state.origin().equals("gps") ? TurtlePhrase.AT : TurtlePhrase.FROM_START)
                    .with(turtle.name(), token, state.position(), state.fuel());
        }
    }

    Holding(
            Database database,
            TurtleStore turtles,
            TurtleLink link,
            Conversations conversations,
            TurnQueries turns,
            Deciding deciding) {
        this.database = database;
        this.turtles = turtles;
        this.link = link;
        this.conversations = conversations;
        this.turns = turns;
        this.deciding = deciding;
    }

    /** Those that serve and answer, and those that are held. The oldest come first, so that a newcomer moves no number. */
    public List<Listed> all() {
        UnaryOperator<String> tokens = new TurtleTokens(database).names();
        return turtles.servingOrHeld().stream()
                .map(turtle -> new Listed(
                        turtle,
                        tokens.apply(turtle.owner()),
                        link.isPresent(turtle) && (turtle.serving() || turtle.turn() != null),
                        Optional.ofNullable(turtle.holder())
                                .flatMap(conversations::find)
                                .orElse(null)))
                .filter(listed -> listed.isPresent() || listed.holder() != null)
                .toList();
    }

    public Sentence take(Actor actor, Conversation conversation, long id) {
        Right.DRIVE.require(actor);
        return database.transaction(db -> {
            Turtle turtle =
                    turtles.find(id).filter(Turtle::serving).orElseThrow(() -> new Declined(TurtlePhrase.NOT_SERVING));
            if (!conversation.kind().isChat()) {
                throw new BridgeException(Failure.Kind.UNSUPPORTED);
            }
            requireFree(turtle, conversation.id());
            requireIdle(conversation);
            turtles.heldBy(conversation.id()).ifPresent(earlier -> turtles.release(earlier.id()));
            turtles.hold(id, conversation.id(), null);
            deciding.revokeGrants(conversation.id());
            return tell(actor, conversation, TurtlePhrase.TAKEN.with(turtle.name()));
        });
    }

    public Sentence release(Actor actor, Conversation conversation) {
        Right.DRIVE.require(actor);
        return database.transaction(db -> {
            Turtle turtle = turtles.heldBy(conversation.id()).orElseThrow(() -> new Declined(TurtlePhrase.NONE_HELD));
            requireIdle(conversation);
            turtles.release(turtle.id());
            return tell(actor, conversation, TurtlePhrase.RELEASED.with(turtle.name()));
        });
    }

    /** For {@code opencc --act}: a turtle of that token, for that turn alone. Joins the transaction that stores the turn. */
    public void takeFor(Turn turn, String owner, String key) {
        Turtle turtle = turtles.find(owner, key).orElseThrow(() -> new Declined(TurtlePhrase.UNKNOWN_KEY));
        requireFree(turtle, turn.conversation());
        turtles.heldBy(turn.conversation()).ifPresent(earlier -> turtles.release(earlier.id()));
        turtles.hold(turtle.id(), turn.conversation(), turn.id());
    }

    private static void requireFree(Turtle turtle, ConversationId asking) {
        if (turtle.holder() != null && !asking.equals(turtle.holder())) {
            throw new Declined(TurtlePhrase.HELD);
        }
    }

    /** A session's tools are set when its turn begins, so a running turn would keep those that it had. */
    private void requireIdle(Conversation conversation) {
        if (!turns.unfinished(conversation.id()).isEmpty()) {
            throw new BridgeException(Failure.Kind.BUSY);
        }
    }

    private Sentence tell(Actor actor, Conversation conversation, Sentence news) {
        conversations.informIfAdmin(actor, conversation, news);
        return news;
    }
}
