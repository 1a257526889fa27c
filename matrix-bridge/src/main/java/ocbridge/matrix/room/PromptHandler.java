package ocbridge.matrix.room;

import java.util.List;
import java.util.Optional;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Prompting;
import ocbridge.common.action.SavedFilesNote;
import ocbridge.common.action.Stopping;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.WhenBusy;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.attachment.WaitingFiles;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.command.Command;
import ocbridge.matrix.command.Invocation;
import ocbridge.matrix.inbox.Inbox;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;

/** Makes turns out of messages, and follows what happens to a message while its prompt waits. */
public record PromptHandler(
        Conversations conversations,
        Prompting prompting,
        Stopping stopping,
        PromptIntake intake,
        TurnQueries turns,
        MatrixSettings settings,
        PromptComposer composer,
        WaitingFiles waitingFiles,
        RoomMessenger messenger,
        Inbox inbox) {

    public List<Command> commands() {
        return List.of(
                command("steer", "[text]", Phrase.HELP_STEER, WhenBusy.STEER),
                command("queue", "[prompt]", Phrase.HELP_QUEUE, WhenBusy.QUEUE));
    }

    private Command command(String word, String usage, Phrase help, WhenBusy whenBusy) {
        return new Command(word, usage, help, call -> handle(call, whenBusy))
                .with(Command.Trait.TAKES_FILES, Command.Trait.STARTS_TURN, Command.Trait.CARRIES_PROMPT);
    }

    /** With no text, it is about the message that was refused, and the files that its sender has just posted. */
    private void handle(Invocation call, WhenBusy whenBusy) {
        if (!call.arguments().isBlank()) {
            send(call, whenBusy);
            return;
        }
        Optional<RefusedPrompts.Refused> refused = intake.refused().latest(call);
        if (refused.isPresent()
                && !waitingFiles
                        .claimedBy(refused.get().source())
                        .containsAll(waitingFiles.availableTo(call.entry(), call.place()))) {
            send(call.with(refused.get().prompt()), whenBusy);
        } else if (refused.isPresent()) {
            call.commit(() -> {
                intake.acceptRefused(call, refused.get(), whenBusy);
                waitingFiles.take(refused.get().source());
            });
        } else if (composer.hasFiles(call.entry(), call.place(), call.repliedTo())) {
            send(call, whenBusy);
        } else {
            call.reply(whenBusy == WhenBusy.STEER ? Phrase.STEER_USAGE : Phrase.QUEUE_USAGE);
        }
    }

    void send(Invocation call) {
        send(call, call.entry().backlog() ? WhenBusy.QUEUE : settings.whenBusy());
    }

    private void send(Invocation call, WhenBusy whenBusy) {
        composer.compose(call)
                .ifPresent(prompt -> call.commit(() -> {
                    if (intake.accept(call, prompt.text(), prompt.files(), whenBusy)) {
                        composer.take(call);
                    }
                }));
    }

    /** Only its author can change a prompt. */
    void edit(RoomEvent edit, EventId original, String words) {
        waitingFiles.setCaption(edit, original, words);
        intake.refused().reword(edit, inbox.countedAs(original), words);
        waiting(edit.room(), original)
                .filter(turn -> inbox.senderOf(original).equals(Optional.of(edit.sender())))
                .ifPresent(turn -> {
                    String old = turns.prompt(turn.id());
                    prompting.reword(turn.id(), SavedFilesNote.keep(old, Quote.keep(old, words)));
                });
    }

    /** Deleting a file withdraws the prompt that has it. */
    void delete(RoomId room, EventId original) {
        waiting(room, waitingFiles.takenBy(room, original).orElse(original)).ifPresent(turn -> {
            stopping.stop(turn.id());
            messenger.say(placeOf(turn), Phrase.WITHDRAWN);
        });
        intake.refused().forget(room, waitingFiles.claimerOf(room, original).orElse(inbox.countedAs(original)));
        waitingFiles.delete(room, original);
        inbox.drop(room, original);
    }

    void forget(RoomId room) {
        waitingFiles.forget(room);
    }

    private Optional<Turn> waiting(RoomId room, EventId source) {
        return turns.waiting(inbox.countedAs(source).value())
                .filter(turn -> placeOf(turn).room().equals(room));
    }

    private Place placeOf(Turn turn) {
        return Place.of(conversations.get(turn.conversation()));
    }
}
