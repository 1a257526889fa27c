package ocbridge.console.chat;

import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.opencode.ToolPolicy;
import ocbridge.common.opencode.Usage;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Surface;
import ocbridge.common.turn.Turn;

/** Conversations begun in the browser. Their page reads what is stored, so nothing has to be sent. */
public record ConsoleSurface(Core core) implements Surface {
    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {}

    @Override
    public ToolPolicy tools(Conversation conversation, Turn turn) {
        return core.settings().approvals().policy();
    }

    @Override
    public boolean takesNotices() {
        return true;
    }
}
