package ocbridge.matrix.command;

import java.util.List;
import java.util.stream.Stream;
import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.opencode.Session;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Turn;
import ocbridge.matrix.inbox.Inbox;
import ocbridge.matrix.text.Phrase;
import ocbridge.matrix.voice.Place;
import ocbridge.matrix.voice.Voice;
import org.jspecify.annotations.Nullable;

/** {@code !new}, {@code !stop} and {@code !status}. */
public record BasicCommands(Core core, Voice voice, Inbox inbox) {
    /** This package's commands. */
    public static List<Command> all(Core core, Voice voice, Inbox inbox) {
        BasicCommands basic = new BasicCommands(core, voice, inbox);
        List<Command> own = List.of(
                Command.local("new", "", Phrase.HELP_NEW, basic::reset).withEarly(basic::stopTurns),
                Command.local("stop", "", Phrase.HELP_STOP, basic::stop).withEarly(basic::stopTurns),
                Command.local("status", "", Phrase.HELP_STATUS, basic::status));
        return Stream.of(
                        own,
                        new ChoiceCommands(core, voice).commands(),
                        new SessionCommands(core, voice).commands(),
                        new ChangeCommands(core, voice).commands(),
                        new TaskCommands(core, voice).commands(),
                        List.of(new AwayCommand(core, voice).command()))
                .flatMap(List::stream)
                .toList();
    }

    private void reset(Invocation call) {
        reportDropped(call.place(), core.turns().reset(call.conversation().id()), dropUnread(call));
        core.requests().cancel(call.conversation().id());
        voice.say(call.place(), Phrase.NEW_SESSION);
    }

    /** A running turn reports its own end. An away run is meant only when nothing else is running. */
    private void stop(Invocation call) {
        int unread = dropUnread(call);
        ConversationId here = call.conversation().id();
        if (unread == 0
                && core.turnStore().unfinished(here).isEmpty()
                && !core.turnStore().anyStoppedSince(here, call.received().at())) {
            if (core.requests().cancel(here)) {
                voice.say(call.place(), Phrase.STOPPED);
            } else if (!core.away().stopThoseOf(here)) {
                voice.say(call.place(), Phrase.NOTHING_TO_STOP);
            }
        }
        reportDropped(call.place(), core.turns().stop(here), unread);
    }

    private void stopTurns(Conversation conversation) {
        reportDropped(Place.of(conversation), core.turns().stop(conversation.id()), 0);
    }

    private int dropUnread(Invocation call) {
        return inbox.dropBefore(call.received().event());
    }

    private void reportDropped(Place place, List<Turn> stopped, int unread) {
        long waiting = unread
                + stopped.stream()
                        .filter(turn -> turn.state() == Turn.State.QUEUED)
                        .count();
        if (waiting > 0) {
            voice.say(place, stopped.size() + unread == 1 ? Phrase.STOPPED : Phrase.DROPPED, waiting);
        }
    }

    private void status(Invocation call) {
        String state = core.turnStore().unfinished(call.conversation().id()).stream()
                .findFirst()
                .map(turn -> voice.words(
                        Phrase.STATUS_RUNNING, Texts.duration(core.scheduler().since(turn.startedAt()))))
                .orElse(voice.words(Phrase.STATUS_IDLE));
        Conversation conversation = core.conversations().get(call.conversation().id());
        Session session = conversation.session();
        String sessionLine = session == null
                ? voice.words(Phrase.STATUS_NO_SESSION)
                : voice.words(Phrase.STATUS_SESSION, session.id().value());
        voice.say(
                call.place(),
                String.join("\n", state, details(conversation), sessionLine)
                        + new AwayCommand(core, voice)
                                .status(conversation.id())
                                .map(away -> "\n" + away)
                                .orElse(""));
    }

    /** From the database alone, so that it answers while OpenCode is down. */
    private String details(Conversation conversation) {
        return voice.words(
                CommandPhrase.DETAILS,
                orDefault(core.sessions().model(conversation.choices())),
                orDefault(conversation.choices().agent()),
                orDefault(core.sessions().directory(conversation)),
                Math.max(0, core.turnStore().unfinished(conversation.id()).size() - 1),
                core.requests().open(conversation.id()).size(),
                conversation.cost());
    }

    private String orDefault(@Nullable Object choice) {
        return choice == null ? voice.words(CommandPhrase.DEFAULT) : choice.toString();
    }
}
