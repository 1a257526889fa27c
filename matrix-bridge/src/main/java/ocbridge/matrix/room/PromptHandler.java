package ocbridge.matrix.room;

import java.time.Duration;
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
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.request.Request;
import ocbridge.common.text.MediaTypes;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.WhenBusy;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.MatrixStatus;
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
        Scheduler scheduler,
        MatrixSettings settings,
        MatrixClient client,
        RoomMessenger messenger,
        Inbox inbox) {
    private static final Duration DOWNLOAD_TIMEOUT = Duration.ofSeconds(15);

    public Command queueCommand() {
        return new Command("queue", "prompt", Phrase.HELP_QUEUE, call -> {
            if (call.arguments().isBlank()) {
                call.reply(Phrase.QUEUE_USAGE);
                return;
            }
            String prompt = withQuote(call);
            call.commit(() -> accept(call, prompt, List.of(), WhenBusy.QUEUE));
        });
    }

    /** A reply quotes what it answers, and a thread's first prompt quotes its root. */
    String withQuote(Invocation call) {
        boolean opensThread = call.conversation().session() == null
                && turns.pending(call.conversation().id()).isEmpty();
        return Optional.ofNullable(call.repliedTo())
                .or(() -> Optional.ofNullable(call.place().thread()).filter(root -> opensThread))
                .flatMap(quoted -> Quote.fetch(client, call.place().room(), quoted))
                .map(quote -> quote.before(call.arguments()))
                .orElse(call.arguments());
    }

    void accept(Invocation call, String prompt, List<Attachment> files) {
        accept(call, prompt, files, call.entry().backlog() ? WhenBusy.QUEUE : settings.whenBusy());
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
        messenger.acknowledge(call.place(), accepted.turn(), accepted.ahead());
    }

    /** The type is read from the bytes: on v1, one file that the model cannot take spoils later turns too. */
    void sendFile(Invocation call, String name, String content) {
        Optional<byte[]> data;
        try {
            data = client.download(content, settings.maxAttachmentBytes());
        } catch (MatrixException.Refused e) {
            call.reply(Phrase.FILE_UNREADABLE);
            return;
        } catch (MatrixException.Unavailable e) {
            // The room's later messages, "!stop" among them, wait behind this one.
            if (client.status().state() != MatrixStatus.State.SYNCING
                    || !scheduler.hasPassed(DOWNLOAD_TIMEOUT, call.entry().at())) {
                throw e;
            }
            call.reply(Phrase.FILE_UNREADABLE);
            return;
        }
        if (data.isEmpty()) {
            call.reply(Phrase.FILE_TOO_LARGE, settings.maxAttachmentBytes() / 1000);
            return;
        }
        Optional<Attachment> file = MediaTypes.of(data.get()).map(type -> new Attachment(name, type, data.get()));
        if (file.isEmpty()) {
            call.reply(Phrase.UNSUPPORTED);
            return;
        }
        String prompt = withQuote(call);
        call.commit(() -> accept(call, prompt, List.of(file.get())));
    }

    /** Only its author can change a prompt. */
    void edit(RoomEvent edit, EventId original, String words) {
        waiting(edit.room(), original)
                .filter(turn -> inbox.senderOf(original).equals(Optional.of(edit.sender())))
                .ifPresent(turn -> prompting.reword(turn.id(), Quote.keep(turns.prompt(turn.id()), words)));
    }

    void delete(RoomId room, EventId original) {
        waiting(room, original).ifPresent(turn -> {
            stopping.stop(turn.id());
            messenger.say(placeOf(turn), Phrase.WITHDRAWN);
        });
        inbox.drop(room, original);
    }

    private Optional<Turn> waiting(RoomId room, EventId source) {
        return turns.waiting(inbox.countedAs(source).value())
                .filter(turn -> placeOf(turn).room().equals(room));
    }

    private Place placeOf(Turn turn) {
        return Place.of(conversations.get(turn.conversation()));
    }
}
