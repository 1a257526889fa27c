package ocbridge.console.chat;

import ocbridge.common.action.Conversations;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.Usage;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.AdminAction;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Turn;
import ocbridge.console.page.RowLabels;

/** Conversations begun in the browser. Their page reads what is stored, so nothing has to be sent. */
public record ConsoleTransport(Conversations conversations, ApprovalMode approvals) implements Transport {
    /** A conversation is named after its first prompt. */
    @Override
    public void adminActed(Conversation conversation, AdminAction action) {
        if (action instanceof AdminAction.Prompted prompted
                && conversation.label().equals(RowLabels.UNNAMED)) {
            conversations.relabel(conversation.id(), Texts.oneLine(prompted.text(), 60));
        }
    }

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {}

    @Override
    public ToolPolicy tools(Conversation conversation, Turn turn) {
        return approvals.policy();
    }

    @Override
    public boolean acceptsNotices() {
        return true;
    }
}
