package ocbridge.matrix.room;

import ocbridge.common.Core;
import ocbridge.common.away.AwayReport;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.Activity;
import ocbridge.common.opencode.ToolPolicy;
import ocbridge.common.opencode.Usage;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Intervention;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Surface;
import ocbridge.common.turn.Turn;
import ocbridge.matrix.text.Phrase;
import ocbridge.matrix.voice.Place;
import ocbridge.matrix.voice.Voice;

/** Tells a room what became of its turns. */
public record RoomSurface(Core core, Voice voice, Progress progress, Typing typing) implements Surface {
    private static final int MAX_QUOTED = 1000;

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        Place place = Place.of(conversation);
        if (outcome instanceof Outcome.Done done && done.reply().isEmpty()) {
            voice.say(place, Phrase.COMPACTED);
        } else if (outcome instanceof Outcome.Done done) {
            voice.answer(place, done.reply());
        } else if (outcome instanceof Outcome.Failed failed) {
            voice.answer(place, failed.partialReply());
            voice.explain(place, failed.failure());
        } else if (turn.state() == Turn.State.SUBMITTED) {
            // Waiting prompts are dropped together, and told of together by whatever dropped them.
            voice.say(place, Phrase.STOPPED);
        }
        progress.finish(place.room(), turn, outcome, usage);
        typing.updateAfterAnswer(place.room());
    }

    @Override
    public void progressed(Conversation conversation, Turn turn, Activity activity) {
        Place place = Place.of(conversation);
        progress.show(place.room(), turn, activity);
        Failure cause = activity.retryCause();
        if (cause != null) {
            voice.sayOnce(place, "retrying " + turn.id(), Phrase.RETRYING, cause.detail());
        }
    }

    @Override
    public void overdue(Conversation conversation, Turn turn) {
        voice.say(
                Place.of(conversation),
                Phrase.STILL_RUNNING,
                Texts.duration(core.scheduler().since(turn.startedAt())));
    }

    @Override
    public void sessionReplaced(Conversation conversation, Turn turn) {
        voice.say(Place.of(conversation), Phrase.SESSION_REPLACED);
    }

    @Override
    public void steppedIn(Conversation conversation, Intervention intervention) {
        Place place = Place.of(conversation);
        if (intervention instanceof Intervention.Prompted prompted) {
            voice.say(place, Phrase.FROM_CONSOLE, Texts.oneLine(prompted.text(), MAX_QUOTED));
            voice.acknowledge(place, prompted.turn(), 0);
        } else if (intervention instanceof Intervention.Dropped dropped) {
            voice.say(place, dropped.prompts() == 0 ? Phrase.STOPPED : Phrase.DROPPED, dropped.prompts());
        } else {
            voice.say(place, intervention instanceof Intervention.Reset ? Phrase.NEW_SESSION : Phrase.FORGOTTEN);
        }
    }

    @Override
    public void awayEnded(Conversation origin, AwayReport report) {
        voice.answer(Place.of(origin), report.markdown(voice.language()));
    }

    @Override
    public ToolPolicy tools(Conversation conversation, Turn turn) {
        return core.settings().approvals().policy();
    }

    @Override
    public boolean takesNotices() {
        return true;
    }
}
