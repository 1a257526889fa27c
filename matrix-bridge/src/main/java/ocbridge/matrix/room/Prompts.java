package ocbridge.matrix.room;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import ocbridge.common.Core;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.opencode.Ask;
import ocbridge.common.opencode.Attachment;
import ocbridge.common.request.Request;
import ocbridge.common.text.MediaTypes;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.Turns;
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
import ocbridge.matrix.text.Phrase;
import ocbridge.matrix.voice.Place;
import ocbridge.matrix.voice.Voice;

/** Makes turns out of messages, and follows what happens to a message while its prompt waits. */
public record Prompts(Core core, MatrixSettings settings, MatrixClient client, Voice voice, Inbox inbox) {
    private static final Duration DOWNLOAD_PATIENCE = Duration.ofSeconds(15);

    public Command queueCommand() {
        return new Command("queue", "prompt", Phrase.HELP_QUEUE, call -> {
            if (call.arguments().isBlank()) {
                return () -> voice.say(call.place(), Phrase.QUEUE_USAGE);
            }
            String prompt = withQuote(call);
            return () -> accept(call, prompt, List.of(), Turns.WhenBusy.QUEUE);
        });
    }

    /** A reply quotes what it answers, and a thread's first prompt quotes its root. */
    String withQuote(Invocation call) {
        boolean opensThread = call.conversation().session() == null
                && core.turns().pending(call.conversation().id()).isEmpty();
        return Optional.ofNullable(call.repliedTo())
                .or(() -> Optional.ofNullable(call.place().thread()).filter(root -> opensThread))
                .flatMap(quoted -> Quote.fetch(client, call.place().room(), quoted))
                .map(quote -> quote.before(call.arguments()))
                .orElse(call.arguments());
    }

    void accept(Invocation call, String prompt, List<Attachment> files) {
        accept(call, prompt, files, call.received().backlog() ? Turns.WhenBusy.QUEUE : settings.whenBusy());
    }

    private void accept(Invocation call, String prompt, List<Attachment> files, Turns.WhenBusy whenBusy) {
        ConversationId conversation = call.conversation().id();
        int ahead = core.turns().pending(conversation).size();
        Optional<Request> waiting = core.requests().open(conversation).stream()
                .filter(request -> request.ask() instanceof Ask.Permission)
                .findFirst();
        if (ahead > 0 && whenBusy == Turns.WhenBusy.REJECT && waiting.isPresent()) {
            voice.say(
                    call.place(),
                    voice.words(Phrase.BUSY) + "\n"
                            + voice.words(Phrase.AWAITS_DECISION, waiting.get().number()));
            return;
        }
        voice.acknowledge(
                call.place(), core.turns().accept(conversation, call.source(), prompt, files, whenBusy), ahead);
    }

    /** The type is read from the bytes: on v1, one file that the model cannot take spoils later turns too. */
    Runnable planFile(Invocation call, String name, String content) {
        Optional<byte[]> data;
        try {
            data = client.download(content, settings.maxAttachmentBytes());
        } catch (MatrixException.Refused e) {
            return () -> voice.say(call.place(), Phrase.FILE_UNREADABLE);
        } catch (MatrixException.Unavailable e) {
            // The room's later messages, "!stop" among them, wait behind this one.
            if (client.status().state() != MatrixStatus.State.SYNCING
                    || !core.scheduler()
                            .hasPassed(DOWNLOAD_PATIENCE, call.received().at())) {
                throw e;
            }
            return () -> voice.say(call.place(), Phrase.FILE_UNREADABLE);
        }
        if (data.isEmpty()) {
            return () -> voice.say(call.place(), Phrase.FILE_TOO_LARGE, settings.maxAttachmentBytes() / 1000);
        }
        Optional<Attachment> file = MediaTypes.of(data.get()).map(type -> new Attachment(name, type, data.get()));
        if (file.isEmpty()) {
            return () -> voice.say(call.place(), Phrase.UNSUPPORTED);
        }
        String prompt = withQuote(call);
        return () -> accept(call, prompt, List.of(file.get()));
    }

    /** Only its author can change a prompt. */
    void edit(RoomEvent edit, EventId original, String words) {
        waiting(edit.room(), original)
                .filter(turn -> inbox.senderOf(original).equals(Optional.of(edit.sender())))
                .ifPresent(turn -> core.turns()
                        .reword(
                                turn.conversation(),
                                turn.source(),
                                Quote.keep(core.turnStore().prompt(turn.id()), words)));
    }

    void delete(RoomId room, EventId original) {
        waiting(room, original).ifPresent(turn -> {
            core.turns().stop(turn);
            voice.say(placeOf(turn), Phrase.WITHDRAWN);
        });
        inbox.drop(room, original);
    }

    private Optional<Turn> waiting(RoomId room, EventId source) {
        return core.turnStore()
                .waiting(source.value())
                .filter(turn -> placeOf(turn).room().equals(room));
    }

    private Place placeOf(Turn turn) {
        return Place.of(core.conversations().get(turn.conversation()));
    }
}
