package ocbridge.matrix.messenger;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import ocbridge.common.action.Right;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.phrase.Wording;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Json;
import ocbridge.common.text.Markdown;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Turn;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import ocbridge.matrix.outbox.Draft;
import ocbridge.matrix.outbox.Outbox;
import ocbridge.matrix.outbox.Outgoing;
import ocbridge.matrix.outbox.PendingFile;
import ocbridge.matrix.text.Chunker;
import ocbridge.matrix.text.Content;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts what the bot says into the outbox, within the caller's transaction. */
public final class RoomMessenger {
    private static final Logger LOG = LoggerFactory.getLogger(RoomMessenger.class);
    private static final Duration RECEIPT_DELAY = Duration.ofSeconds(1);
    private static final Duration ATTEMPT_TIMEOUT = Duration.ofMinutes(2);
    private static final int MAX_CHUNKS = 5;
    private static final int MAX_INLINE_PATCH = 4000;

    private final Database database;
    private final Outbox outbox;
    private final Language language;
    private final int maxChunk;
    private final Chunker chunker;
    private final TypingIndicator typing;
    private final String owners;

    public RoomMessenger(
            Database database,
            Outbox outbox,
            TypingIndicator typing,
            Language language,
            int maxChunk,
            Set<UserId> owners) {
        this.owners =
                Texts.firstNames(owners.stream().map(UserId::value).sorted().toList());
        this.database = database;
        this.outbox = outbox;
        this.typing = typing;
        this.language = language;
        this.maxChunk = maxChunk;
        chunker = new Chunker(maxChunk, chunk -> Content.fits(Content.text(chunk)));
    }

    public Language language() {
        return language;
    }

    public String words(Wording phrase, Object... values) {
        return phrase.in(language, values);
    }

    public void say(Place place, Wording phrase, Object... values) {
        say(place, words(phrase, values));
    }

    /** One notice, with a line for each. */
    public void say(Place place, List<Sentence> lines) {
        if (!lines.isEmpty()) {
            say(place, words(lines));
        }
    }

    public String words(List<Sentence> lines) {
        return lines.stream().map(line -> line.in(language)).collect(Collectors.joining("\n"));
    }

    public String words(Declined declined) {
        String whoCan = declined.reason().wording() instanceof Right ? " " + words(Phrase.OWNERS_ARE, owners) : "";
        return "⚠️ " + declined.in(language) + whoCan;
    }

    /** A notice, in plain text. */
    public void say(Place place, String text) {
        chunker.split(text).forEach(chunk -> outbox.add(draft(place, Outgoing.Role.NOTICE, Content.notice(chunk))));
    }

    /** Says nothing if the room was already told under that tag. */
    public void sayOnce(Place place, String tag, Wording phrase, Object... values) {
        outbox.add(draft(place, Outgoing.Role.NOTICE, Content.notice(words(phrase, values)))
                .tagged(tag));
    }

    /** A notice that can wait, so that it never delays an answer. */
    public void sayLowPriority(Place place, Wording phrase, Object... values) {
        outbox.add(draft(place, Outgoing.Role.PROGRESS, Content.notice(words(phrase, values))));
    }

    /** A notice that goes out after the delay, unless it is withdrawn by then. */
    public void sayLater(Place place, String tag, Duration delay, String text) {
        outbox.add(draft(place, Outgoing.Role.PROGRESS, Content.notice(text))
                .tagged(tag)
                .after(delay));
    }

    /** Puts reactions on the message with that tag, for the user to tap. */
    public void offerReactions(RoomId room, String tag, List<String> keys) {
        keys.forEach(key -> outbox.react(room, tag, Json.write(Content.reaction(key))));
    }

    public void withdrawReactions(RoomId room, String tag) {
        outbox.withdrawRelated(room, tag);
    }

    public void withdraw(RoomId room, String tag) {
        outbox.withdraw(room, tag);
    }

    public void explain(Place place, Failure failure) {
        say(place, Phrase.of(failure.kind()), failure.detail());
    }

    /** Markdown, in chunks; if they are many, the first and then a file with the whole. */
    public void answer(Place place, String markdown) {
        // Of a text that is sure to go as a file, only the beginning is worth cutting up.
        boolean isLong = Texts.length(markdown) > 2 * MAX_CHUNKS * maxChunk
                && !Texts.head(markdown, maxChunk).isBlank();
        List<String> chunks = chunker.split(isLong ? Texts.head(markdown, 2 * maxChunk) : markdown);
        if (!isLong && chunks.size() <= MAX_CHUNKS) {
            send(place, chunks, null);
        } else {
            send(place, chunks.subList(0, 1), null);
            outbox.add(draft(
                    place, Outgoing.Role.FILE, Content.file(words(Phrase.FILE_NAME), Content.MARKDOWN, markdown)));
        }
    }

    /** The patch in a code block if it fits a phone's screen or two, and otherwise as a file. */
    public void showPatch(Place place, String heading, String fileName, String patch) {
        if (Texts.length(patch) <= Math.min(MAX_INLINE_PATCH, maxChunk / 2)) {
            answer(place, heading + "\n\n" + Markdown.codeBlock("diff", patch.stripTrailing()));
        } else {
            answer(place, heading);
            outbox.add(draft(place, Outgoing.Role.FILE, Content.file(fileName, Content.DIFF, patch)));
        }
    }

    public void sendFile(Place place, PendingFile file) {
        outbox.add(draft(place, Outgoing.Role.PROJECT_FILE, file.content()));
    }

    /** For an answer whose file the homeserver would not take. Its first chunk is out already. */
    public void answerRest(Place place, String markdown) {
        chunker.split(markdown).stream()
                .skip(1)
                .forEach(chunk -> outbox.add(draft(place, Outgoing.Role.SEQUEL, Content.text(chunk))));
    }

    /** Always whole and in the timeline, however long. The tag goes on its last message, and numbered on the others. */
    public void ask(Place place, String markdown, String tag) {
        send(place, chunker.split(markdown), tag);
    }

    private void send(Place place, List<String> chunks, @Nullable String lastTag) {
        for (int i = 0; i < chunks.size(); i++) {
            Draft draft =
                    draft(place, i == 0 ? Outgoing.Role.ANSWER : Outgoing.Role.SEQUEL, Content.text(chunks.get(i)));
            outbox.add(lastTag == null ? draft : draft.tagged(i == chunks.size() - 1 ? lastTag : lastTag + " " + i));
        }
    }

    /**
     * Calls the agent at most once, after the surrounding transaction is stored, and says the text that it
     * returns. If the daemon dies meanwhile, the room is told that the result is unknown.
     */
    public void attempt(Place place, Supplier<String> work) {
        String tag = "attempt " + UUID.randomUUID();
        outbox.add(draft(place, Outgoing.Role.PROGRESS, Content.notice(words(Phrase.RESULT_UNKNOWN)))
                .tagged(tag)
                .after(ATTEMPT_TIMEOUT));
        database.afterCommit(() -> {
            String result = resultOf(work);
            database.atomically(() -> {
                outbox.withdraw(place.room(), tag);
                say(place, result);
            });
        });
    }

    private String resultOf(Supplier<String> work) {
        try {
            return work.get();
        } catch (Declined e) {
            return words(e);
        } catch (BridgeException e) {
            LOG.warn("A command failed: {}", e.getMessage());
            Failure failure = e.failure();
            return words(
                    e.is(Failure.Kind.UPSTREAM_SILENT) ? Phrase.RESULT_UNKNOWN : Phrase.of(failure.kind()),
                    failure.detail());
        }
    }

    /** Starts typing, and posts a receipt unless the turn ends within a second. */
    public void acknowledge(Place place, Turn turn, int ahead) {
        String text = words(ahead == 0 ? Phrase.RECEIVED : Phrase.QUEUED, ahead);
        outbox.add(draft(place, Outgoing.Role.PROGRESS, Content.notice(text))
                .tagged(receiptTag(turn))
                .after(RECEIPT_DELAY));
        typing.update(place.room());
    }

    /** Changes the receipt, if the turn has one. Of the changes that have not gone out yet, only the last does. */
    public void editReceipt(RoomId room, Turn turn, String text, Duration delay) {
        outbox.edit(room, receiptTag(turn), Json.write(Content.edit(text)), delay);
    }

    /** A receipt that is still waiting goes before the next message, or not at all. */
    public void expireReceipt(RoomId room, Turn turn) {
        outbox.expire(room, receiptTag(turn));
    }

    /** A receipt that is still waiting no longer says that the turn is queued. */
    public void markReceiptStarted(Place place, Turn turn) {
        Draft received = draft(place, Outgoing.Role.PROGRESS, Content.notice(words(Phrase.RECEIVED)));
        outbox.reword(place.room(), receiptTag(turn), received.content());
    }

    public void withdrawReceipt(RoomId room, Turn turn) {
        outbox.withdraw(room, receiptTag(turn));
    }

    private static String receiptTag(Turn turn) {
        return "receipt " + turn.id();
    }

    private static Draft draft(Place place, Outgoing.Role role, ObjectNode content) {
        EventId thread = place.thread();
        return new Draft(
                place.room(),
                role,
                Json.write(thread == null ? content : Content.inThread(content, thread)),
                null,
                Duration.ZERO);
    }
}
