package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.action.PromptFiles;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Attachment;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.attachment.FileFetcher;
import ocbridge.matrix.attachment.FileNotDelivered;
import ocbridge.matrix.attachment.FileTimer;
import ocbridge.matrix.attachment.SentFile;
import ocbridge.matrix.attachment.WaitingFiles;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.command.CommandFiles;
import ocbridge.matrix.command.Invocation;
import ocbridge.matrix.inbox.InboxEntry;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;
import org.jspecify.annotations.Nullable;

/** Puts a prompt together from a message, the files that its sender has just posted, and what it replies to. */
public record PromptComposer(
        TurnQueries turns,
        MatrixClient client,
        RoomMessenger messenger,
        WaitingFiles waiting,
        FileTimer timer,
        FileFetcher fetcher)
        implements CommandFiles {
    record Prompt(String text, List<Attachment> files) {}

    /** Notes a message's files for the prompt that will take them, and downloads nothing. */
    void hold(InboxEntry entry, Place place, JsonNode content, String unusedCaption) {
        entry.whileUnhandled(() -> waiting.add(entry, place, content, unusedCaption));
    }

    /** For held files with no caption. */
    void awaitText(Invocation call) {
        call.commit(() -> timer.begin(call.entry().event(), call.place()));
    }

    /** Whether the message's files have had their wait, and so are a prompt of their own. */
    boolean hasWaited(InboxEntry entry) {
        return waiting.isReleased(entry.event().id());
    }

    /** Whether its sender has just addressed files to the bot, so that this goes on from them. */
    boolean isAwaited(InboxEntry entry, Place place) {
        return waiting.anyWaitFor(entry.event().sender(), place) || hasWaited(entry);
    }

    /** Whether a prompt in that message would have a file. */
    boolean hasFiles(InboxEntry entry, Place place, @Nullable EventId repliedTo) {
        return !waiting.availableTo(entry, place).isEmpty()
                || Optional.ofNullable(repliedTo)
                        .flatMap(id -> ShownMessage.fetch(client, place.room(), id))
                        .filter(shown -> !shown.files().isEmpty())
                        .isPresent();
    }

    /** Empty if the message was refused with a notice. A thread's first prompt counts as a reply to its root. */
    Optional<Prompt> compose(Invocation call) {
        List<WaitingFiles.Posted> posted = claim(call);
        Optional<EventId> repliedTo = Stream.concat(
                        Stream.ofNullable(call.repliedTo()),
                        posted.stream()
                                .map(message -> Relations.of(message.content()).repliedTo())
                                .filter(Objects::nonNull))
                .findFirst();
        boolean opensThread = call.conversation().session() == null
                && turns.pending(call.conversation().id()).isEmpty();
        Optional<ShownMessage> quoted = repliedTo
                .or(() -> Optional.ofNullable(call.place().thread()).filter(root -> opensThread))
                .flatMap(id -> shown(call, id));
        List<SentFile> files = filesOf(quoted, posted);
        try {
            PromptFiles fetched;
            try {
                fetched = fetch(call, files, true);
            } catch (FileNotDelivered e) {
                // Or a thread whose root is such a file could never begin.
                List<SentFile> others = filesOf(Optional.empty(), posted);
                if (repliedTo.isPresent() || others.stream().anyMatch(e::concerns)) {
                    throw e;
                }
                call.entry()
                        .whileUnhandled(() -> messenger.sayOnce(
                                call.place(), "root " + call.source(), Phrase.FILE_LEFT_OUT, e.sentence()));
                fetched = fetch(call, others, true);
            }
            String words = words(call, posted, files);
            String text =
                    quoted.flatMap(Quote::of).map(quote -> quote.before(words)).orElse(words);
            return Optional.of(new Prompt(fetched.addNoteTo(text), fetched.inline()));
        } catch (FileNotDelivered e) {
            refuse(call, e);
            return Optional.empty();
        }
    }

    @Override
    public Optional<String> withSavedFiles(Invocation call) {
        List<WaitingFiles.Posted> posted = claim(call);
        List<SentFile> files = filesOf(Optional.ofNullable(call.repliedTo()).flatMap(id -> shown(call, id)), posted);
        try {
            return Optional.of(fetch(call, files, false).addNoteTo(call.arguments()));
        } catch (FileNotDelivered e) {
            refuse(call, e);
            return Optional.empty();
        }
    }

    @Override
    public void take(Invocation call) {
        waiting.take(call.entry().event().id());
    }

    @Override
    public int dropWaiting(Place place) {
        return waiting.drop(place);
    }

    private List<WaitingFiles.Posted> claim(Invocation call) {
        List<WaitingFiles.Posted> posted = waiting.availableTo(call.entry(), call.place());
        call.entry().whileUnhandled(() -> posted.forEach(message -> waiting.claim(call.entry(), message.event())));
        return posted;
    }

    /** A file that waits in the room, and on which its sender opens a thread, is claimed too. */
    private Optional<ShownMessage> shown(Invocation call, EventId id) {
        call.entry().whileUnhandled(() -> waiting.claim(call.entry(), id));
        return ShownMessage.fetch(client, call.place().room(), id);
    }

    private PromptFiles fetch(Invocation call, List<SentFile> files, boolean mayInline) {
        return fetcher.fetch(call.conversation(), files, call.entry().at(), mayInline);
    }

    private void refuse(Invocation call, FileNotDelivered cause) {
        call.commit(() -> {
            take(call);
            messenger.say(call.place(), Phrase.FILE_REFUSED, cause.sentence());
        });
    }

    private static List<SentFile> filesOf(Optional<ShownMessage> quoted, List<WaitingFiles.Posted> posted) {
        List<SentFile> own = posted.stream()
                .flatMap(message -> SentFile.in(message.event(), message.content()).stream())
                .toList();
        Stream<SentFile> others = quoted.stream()
                .flatMap(shown -> shown.files().stream())
                .filter(file -> own.stream().noneMatch(same -> same.key().equals(file.key())));
        return Stream.concat(others, own.stream()).toList();
    }

    private static String words(Invocation call, List<WaitingFiles.Posted> posted, List<SentFile> files) {
        String words = Stream.concat(posted.stream().map(WaitingFiles.Posted::caption), Stream.of(call.arguments()))
                .filter(text -> !text.isBlank())
                .collect(Collectors.joining("\n\n"));
        return words.isEmpty()
                ? PromptFiles.withNoMessage(files.stream().map(SentFile::name).toList())
                : words;
    }
}
