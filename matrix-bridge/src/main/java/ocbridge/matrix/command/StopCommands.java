package ocbridge.matrix.command;

import java.util.List;
import ocbridge.common.action.Stopping;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !new} and {@code !stop}. */
public record StopCommands(
        Stopping stopping, TurnQueries turns, AwayRuns away, CommandFiles files, RoomMessenger messenger) {
    public List<Command> commands() {
        return List.of(
                Command.transactional("new", "", Phrase.HELP_NEW, this::reset).withEarly(this::stopTurnsEarly),
                Command.transactional("stop", "", Phrase.HELP_STOP, this::stop)
                        .withEarly(this::stopEarly)
                        .stoppingWork(any -> true));
    }

    private void reset(Invocation call) {
        reportDropped(call.place(), stopping.reset(call.sender(), call.conversation()), dropUnsent(call));
        messenger.say(call.place(), Phrase.NEW_SESSION);
    }

    /** An away run is meant only when nothing else is running. */
    private void stop(Invocation call) {
        ConversationId here = call.conversation().id();
        int unread = call.sender().isMember() ? 0 : dropUnsent(call);
        boolean stoppedEarly = turns.anyStoppedSince(here, call.entry().at());
        Stopping.Result result = stopping.stop(call.sender(), call.conversation());
        if (unread > 0 || result instanceof Stopping.Result.Turns) {
            reportDropped(call.place(), result, unread);
        } else if (result instanceof Stopping.Result.RequestsOnly) {
            messenger.say(call.place(), Phrase.STOPPED);
        } else if (!stoppedEarly
                && !away.stopThoseOf(call.sender(), here)
                && !away.anyStoppedSince(here, call.entry().at())) {
            messenger.say(call.place(), Phrase.NOTHING_TO_STOP);
        }
    }

    private int dropUnsent(Invocation call) {
        return call.entry().dropOvertaken() + files.dropWaiting(call.place());
    }

    private void stopEarly(EarlyCall call) {
        stopTurnsEarly(call);
        ConversationId here = call.conversation().id();
        if (!away.runningFor(here).isEmpty() && !call.followsPrompt().getAsBoolean()) {
            call.entry().whileUnhandled(() -> {
                if (stopping.isIdle(here)
                        && !turns.anyStoppedSince(here, call.entry().at())) {
                    away.stopThoseOf(call.entry().sender(), here);
                }
            });
        }
    }

    private void stopTurnsEarly(EarlyCall call) {
        // Freeing the conversation now would start the prompts of the backlog that this command is to cancel.
        if (call.entry().backlog() && call.followsPrompt().getAsBoolean()) {
            return;
        }
        Conversation conversation = call.conversation();
        call.entry().whileUnhandled(() -> {
            if (!turns.pending(conversation.id()).isEmpty()) {
                reportDropped(Place.of(conversation), stopping.stop(call.entry().sender(), conversation), 0);
            }
        });
    }

    /** A running turn reports its own end. */
    private void reportDropped(Place place, Stopping.Result result, int unread) {
        Stopping.Result.Turns stopped =
                result instanceof Stopping.Result.Turns some ? some : new Stopping.Result.Turns(false, 0);
        int dropped = stopped.waiting() + unread;
        if (dropped > 0) {
            messenger.say(place, dropped == 1 && !stopped.running() ? Phrase.STOPPED : Phrase.DROPPED, dropped);
        }
    }
}
