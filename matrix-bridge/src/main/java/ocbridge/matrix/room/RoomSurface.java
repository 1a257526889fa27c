package ocbridge.matrix.room;

import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.Activity;
import ocbridge.common.opencode.ToolPolicy;
import ocbridge.common.opencode.Usage;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Surface;
import ocbridge.common.turn.Turn;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.text.Phrase;

/** Tells a room what became of its turns. */
public record RoomSurface(Core core, Voice voice, Typing typing) implements Surface {
    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        RoomId room = roomOf(conversation);
        voice.withdrawReceipt(room, turn);
        if (outcome instanceof Outcome.Done done) {
            voice.answer(room, done.reply());
        } else if (outcome instanceof Outcome.Failed failed) {
            voice.answer(room, failed.partialReply());
            voice.explain(room, failed.failure());
        } else if (turn.state() == Turn.State.SUBMITTED) {
            // Waiting prompts are dropped together, and told of together by whatever dropped them.
            voice.say(room, Phrase.STOPPED);
        }
        typing.update(room);
    }

    @Override
    public void progressed(Conversation conversation, Turn turn, Activity activity) {
        Failure cause = activity.retryCause();
        if (cause != null) {
            voice.sayOnce(roomOf(conversation), "retrying " + turn.id(), Phrase.RETRYING, cause.detail());
        }
    }

    @Override
    public void overdue(Conversation conversation, Turn turn) {
        voice.say(
                roomOf(conversation),
                Phrase.STILL_RUNNING,
                Texts.duration(core.scheduler().since(turn.startedAt())));
    }

    @Override
    public void sessionReplaced(Conversation conversation, Turn turn) {
        voice.say(roomOf(conversation), Phrase.SESSION_REPLACED);
    }

    @Override
    public ToolPolicy tools(Conversation conversation) {
        return core.settings().approvals().policy();
    }

    @Override
    public boolean takesNotices() {
        return true;
    }

    private static RoomId roomOf(Conversation conversation) {
        return new RoomId(conversation.address());
    }
}
