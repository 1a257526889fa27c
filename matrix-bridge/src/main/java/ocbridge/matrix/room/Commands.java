package ocbridge.matrix.room;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.opencode.Session;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Turn;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.inbox.Inbox;
import ocbridge.matrix.text.Phrase;

/** Carries commands out, inside the transaction that marks their event as handled. */
record Commands(Core core, Voice voice, Inbox inbox) {
    void run(Command.Call call, RoomEvent event, Conversation conversation) {
        RoomId room = event.room();
        switch (call.command()) {
            case NEW -> {
                reportDropped(room, core.turns().reset(conversation.id()), inbox.dropBefore(event));
                voice.say(room, Phrase.NEW_SESSION);
            }
            case STOP -> stop(room, conversation, inbox.dropBefore(event));
            case STATUS -> voice.say(room, status(conversation));
            case HELP -> voice.say(room, help());
        }
    }

    /** A running turn reports its own end. */
    private void stop(RoomId room, Conversation conversation, int unread) {
        if (unread == 0 && core.turnStore().unfinished(conversation.id()).isEmpty()) {
            voice.say(room, Phrase.NOTHING_TO_STOP);
        }
        reportDropped(room, core.turns().stop(conversation.id()), unread);
    }

    private void reportDropped(RoomId room, List<Turn> stopped, int unread) {
        long waiting = unread
                + stopped.stream()
                        .filter(turn -> turn.state() == Turn.State.QUEUED)
                        .count();
        if (waiting > 0) {
            voice.say(room, stopped.size() + unread == 1 ? Phrase.STOPPED : Phrase.DROPPED, waiting);
        }
    }

    private String status(Conversation conversation) {
        String state = core.turnStore().unfinished(conversation.id()).stream()
                .findFirst()
                .map(turn -> voice.words(
                        Phrase.STATUS_RUNNING, Texts.duration(core.scheduler().since(turn.startedAt()))))
                .orElse(voice.words(Phrase.STATUS_IDLE));
        Session session = conversation.session();
        return state + "\n"
                + (session == null
                        ? voice.words(Phrase.STATUS_NO_SESSION)
                        : voice.words(Phrase.STATUS_SESSION, session.id().value()));
    }

    private String help() {
        return voice.words(Phrase.HELP)
                + Arrays.stream(Command.values())
                        .map(command -> "\n" + command.word() + " — " + voice.words(command.help()))
                        .collect(Collectors.joining());
    }
}
