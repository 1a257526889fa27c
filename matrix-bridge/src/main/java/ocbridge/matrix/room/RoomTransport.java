package ocbridge.matrix.room;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.Usage;
import ocbridge.common.away.AwayListener;
import ocbridge.common.away.AwayReport;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.AdminAction;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Turn;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.files.OutgoingFiles;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;
import ocbridge.matrix.messenger.TypingIndicator;
import org.jspecify.annotations.Nullable;

/** Tells a room what became of its turns. */
public record RoomTransport(
        ApprovalMode approvals,
        Scheduler scheduler,
        RoomMessenger messenger,
        ProgressReporter progress,
        TypingIndicator typing,
        OutgoingFiles files,
        RoomInstructions instructions,
        RoomReaders readers,
        TurnQueries turns,
        Predicate<RoomId> isMuted)
        implements Transport, AwayListener {
    private static final int MAX_QUOTED = 1000;

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        Place place = Place.of(conversation);
        if (outcome instanceof Outcome.Done done && done.reply().isEmpty()) {
            messenger.say(place, Phrase.COMPACTED);
        } else if (outcome instanceof Outcome.Done done) {
            answer(place, turn, done.reply());
        } else if (outcome instanceof Outcome.Failed failed) {
            answer(place, turn, failed.partialReply());
            explain(place, failed.failure());
        } else if (turn.state() == Turn.State.SUBMITTED) {
            // Waiting prompts are dropped together, and whatever dropped them posts one notice.
            messenger.say(place, Phrase.STOPPED);
        }
        progress.finish(place.room(), turn, outcome, usage);
        typing.updateAfterAnswer(place.room());
    }

    private void answer(Place place, Turn turn, String reply) {
        messenger.answer(place, reply);
        Session session = turn.session();
        if (turns.involvesMember(turn)) {
            files.withholdLinked(place, reply);
        } else if (session != null) {
            files.sendLinked(place, session, reply);
        }
    }

    private void explain(Place place, Failure failure) {
        String cause = messenger.words(Phrase.of(failure.kind()), failure.detail());
        messenger.say(
                place, failure.isRefusedContent() ? cause + "\n" + messenger.words(Phrase.REFUSED_CONTENT) : cause);
    }

    @Override
    public void steerMissed(Conversation conversation, Turn steer) {
        messenger.say(Place.of(conversation), Phrase.STEER_MISSED);
    }

    @Override
    public void progressed(Conversation conversation, Turn turn, Activity activity) {
        Place place = Place.of(conversation);
        progress.show(place, turn, activity);
        Failure cause = activity.retryCause();
        if (cause != null) {
            messenger.sayOnce(place, "retrying " + turn.id(), Phrase.RETRYING, cause.detail());
        }
    }

    @Override
    public void overdue(Conversation conversation, Turn turn) {
        messenger.say(Place.of(conversation), Phrase.STILL_RUNNING, Texts.duration(scheduler.since(turn.startedAt())));
    }

    @Override
    public void sessionReplaced(Conversation conversation, Turn turn) {
        messenger.say(Place.of(conversation), Phrase.SESSION_REPLACED);
    }

    @Override
    public void adminActed(Conversation conversation, AdminAction action) {
        Place place = Place.of(conversation);
        if (action instanceof AdminAction.Prompted prompted) {
            messenger.say(place, Phrase.FROM_CONSOLE, Texts.oneLine(prompted.text(), MAX_QUOTED));
            messenger.acknowledge(place, prompted.turn(), 0);
        } else if (action instanceof AdminAction.ChoseModel model) {
            messenger.say(place, Phrase.FROM_CONSOLE, messenger.words(Phrase.MODEL_SET, model.name()));
        } else if (action instanceof AdminAction.ChoseAgent agent) {
            messenger.say(place, Phrase.FROM_CONSOLE, messenger.words(Phrase.AGENT_SET, agent.name()));
        } else if (action instanceof AdminAction.Dropped dropped) {
            messenger.say(place, dropped.prompts() == 0 ? Phrase.STOPPED : Phrase.DROPPED, dropped.prompts());
        } else {
            messenger.say(place, action instanceof AdminAction.Reset ? Phrase.NEW_SESSION : Phrase.FORGOTTEN);
        }
    }

    @Override
    public void ended(Conversation origin, AwayReport report, @Nullable Session session, List<Sentence> next) {
        Place place = Place.of(origin);
        messenger.answer(place, report.markdown(messenger.language()));
        if (session != null) {
            files.sendLinked(place, session, report.text());
        }
        messenger.say(place, next);
    }

    @Override
    public void informed(Conversation conversation, List<Sentence> news) {
        messenger.say(Place.of(conversation), news);
    }

    @Override
    public void begunAtDesk(Conversation conversation, Turn turn, String prompt) {
        announced(conversation, turn, 0, Phrase.FROM_DESK.with(Texts.oneLine(prompt, MAX_QUOTED)));
    }

    @Override
    public void announced(Conversation conversation, Turn turn, int ahead, Sentence announcement) {
        informed(conversation, List.of(announcement));
        messenger.acknowledge(Place.of(conversation), turn, ahead);
    }

    @Override
    public boolean canReport(Conversation conversation) {
        return !isMuted.test(Place.of(conversation).room());
    }

    @Override
    public boolean isThread(Conversation conversation) {
        return Place.of(conversation).thread() != null;
    }

    @Override
    public String topic(Conversation conversation, String prompt) {
        return Quote.strip(prompt);
    }

    @Override
    public Set<String> readers(Conversation origin) {
        return readers.of(Place.of(origin).room());
    }

    @Override
    public Set<String> audience(Conversation conversation, Turn turn) {
        Set<String> audience = new HashSet<>(readers(conversation));
        Optional.ofNullable(turn.actor())
                .filter(actor -> actor.kind() == Actor.Kind.MATRIX_USER)
                .ifPresent(actor -> audience.add(actor.name()));
        return audience;
    }

    @Override
    public ToolPolicy tools(Conversation conversation, Turn turn) {
        return approvals.policy();
    }

    @Override
    public String instructions(Conversation conversation, Turn turn) {
        return instructions.of(Place.of(conversation).room(), turn.actor());
    }

    @Override
    public boolean acceptsNotices() {
        return true;
    }
}
