package ocbridge.common.turtle;

import java.util.List;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.settings.Secret;
import ocbridge.common.turn.TurnId;
import org.jspecify.annotations.Nullable;

/**
 * @param owner its token, as conversations store it
 * @param name its own choice, and so anyone's text
 * @param seen the latest blocks other than air, newest first
 * @param holder the conversation that drives it
 * @param turn set if it is held only for that turn, as under {@code opencc --act}
 */
public record Turtle(
        long id,
        String owner,
        String name,
        boolean serving,
        Secret secret,
        @Nullable TurtleState state,
        List<TurtleState.Block> seen,
        @Nullable ConversationId holder,
        @Nullable TurnId turn) {}
