package ocbridge.matrix.command;

import ocbridge.matrix.voice.Voice;

import ocbridge.common.Core;
import ocbridge.matrix.inbox.Inbox;
import java.util.List;
import ocbridge.matrix.text.Phrase;
import ocbridge.matrix.voice.Place;
import ocbridge.common.opencode.Session;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Turn;

/** {@code !new}, {@code !stop} and {@code !status}. */
public record BasicCommands(Core core, Voice voice, Inbox inbox) {
    /** This package's commands. */
    public static List<Command> all(Core core, Voice voice, Inbox inbox) {
        BasicCommands basic = new BasicCommands(core, voice, inbox);
        return List.of(
                Command.local("new", "", Phrase.HELP_NEW, basic::reset),
                Command.local("stop", "", Phrase.HELP_STOP, basic::stop),
                Command.local("status", "", Phrase.HELP_STATUS, basic::status));
    }

    private void reset(Invocation call) {
        reportDropped(call.place(), core.turns().reset(call.conversation().id()), dropUnread(call));
        voice.say(call.place(), Phrase.NEW_SESSION);
    }

    /** A running turn reports its own end. */
    private void stop(Invocation call) {
        int unread = dropUnread(call);
        if (unread == 0 && core.turnStore().unfinished(call.conversation().id()).isEmpty()) {
            voice.say(call.place(), Phrase.NOTHING_TO_STOP);
        }
        reportDropped(call.place(), core.turns().stop(call.conversation().id()), unread);
    }

    private int dropUnread(Invocation call) {
        return inbox.dropBefore(call.received().event());
    }

    private void reportDropped(Place place, List<Turn> stopped, int unread) {
        long waiting = unread + stopped.stream().filter(turn -> turn.state() == Turn.State.QUEUED).count();
        if (waiting > 0) {
            voice.say(place, stopped.size() + unread == 1 ? Phrase.STOPPED : Phrase.DROPPED, waiting);
        }
    }

    private void status(Invocation call) {
        String state = core.turnStore().unfinished(call.conversation().id()).stream()
                .findFirst()
                .map(turn -> voice.words(Phrase.STATUS_RUNNING, Texts.duration(core.scheduler().since(turn.startedAt()))))
                .orElse(voice.words(Phrase.STATUS_IDLE));
        Session session = core.conversations().get(call.conversation().id()).session();
        voice.say(call.place(), state + "\n" + (session == null ? voice.words(Phrase.STATUS_NO_SESSION) : voice.words(Phrase.STATUS_SESSION, session.id().value())));
    }
}
