package ocbridge.matrix.room;

import java.util.List;
import java.util.Optional;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Deciding;
import ocbridge.common.action.PromptResult;
import ocbridge.common.action.Prompting;
import ocbridge.common.action.Stopping;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Attachment;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.request.Request;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.WhenBusy;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.attachment.SavedFilesNote;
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
        Deciding deciding,
        TurnQueries turns,
        MatrixSettings settings,
        PromptComposer composer,
        WaitingFiles waitingFiles,
        RoomMessenger messenger,
        Inbox inbox) {

    public Command queueCommand() {
        return new Command("queue", "prompt", Phrase.HELP_QUEUE, call -> {
            if (call.arguments().isBlank() && !composer.hasFiles(call.entry(), call.place(), call.repliedTo())) {
                call.reply(Phrase.QUEUE_USAGE);
            } else {
                send(call, WhenBusy.QUEUE);
            }
        });
    }

    void send(Invocation call) {
        send(call, call.entry().backlog() ? WhenBusy.QUEUE : settings.whenBusy());
    }

    private void send(Invocation call, WhenBusy whenBusy) {
        composer.compose(call)
                .ifPresent(prompt -> call.commit(() -> accept(call, prompt.text(), prompt.files(), whenBusy)));
    }

    private void accept(Invocation call, String prompt, List<Attachment> files, WhenBusy whenBusy) {
        ConversationId conversation = call.conversation().id();
        int ahead = turns.pending(conversation).size();
        Optional<Request> waiting = deciding.open(conversation).stream()
                .filter(request -> request.ask() instanceof Ask.Permission)
                .findFirst();
        if (ahead > 0 && whenBusy == WhenBusy.REJECT && waiting.isPresent()) {
            messenger.say(
                    call.place(),
                    messenger.words(Phrase.BUSY) + "\n"
                            + messenger.words(
                                    Phrase.AWAITS_DECISION, waiting.get().number()));
            return;
        }
        PromptResult.Accepted accepted = prompting
                .prompt(call.sender(), call.conversation(), call.source(), prompt, files, whenBusy)
                .orElseThrow();
        composer.take(call);
        messenger.acknowledge(call.place(), accepted.turn(), accepted.ahead());
    }

    /** Only its author can change a prompt. */
    void edit(RoomEvent edit, EventId original, String words) {
        waitingFiles.setCaption(edit, original, words);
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
