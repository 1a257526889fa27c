package ocbridge.proxy;

import ocbridge.common.agent.Activity;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.Usage;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.Failure;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Turn;

/** The core's transport for turtle conversations. */
record TurtleTransport(TurtleTools tools, Jobs jobs, JobUpdates updates) implements Transport {
    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        if (outcome instanceof Outcome.Done done) {
            jobs.keepReply(turn, done.reply());
        } else if (outcome instanceof Outcome.Failed failed
                && failed.failure().kind() == Failure.Kind.CUT_SHORT
                && !failed.partialReply().isBlank()) {
            // In the reply itself, so that every client shows it.
            jobs.keepReply(turn, failed.partialReply() + "\n\n(The answer was cut short.)");
        }
        updates.ended(turn.id());
    }

    @Override
    public void progressed(Conversation conversation, Turn turn, Activity activity) {
        updates.progressed(turn.id(), activity);
    }

    @Override
    public ToolPolicy tools(Conversation conversation, Turn turn) {
        return tools.policy(conversation, jobs.isPolled(turn));
    }

    @Override
    public boolean acceptsNotices() {
        return false;
    }
}
