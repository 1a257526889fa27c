package ocbridge.matrix.room;

import java.time.Duration;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import ocbridge.common.text.Language;
import ocbridge.common.turn.Turn;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.outbox.Outbox;
import ocbridge.matrix.outbox.Outgoing;
import ocbridge.matrix.text.Chunker;
import ocbridge.matrix.text.Content;
import ocbridge.matrix.text.Phrase;

/** Puts what the bot says into the outbox. */
public final class Voice {
    private static final Duration RECEIPT_DELAY = Duration.ofSeconds(1);

    private final Outbox outbox;
    private final Language language;
    private final Chunker chunker;

    public Voice(Outbox outbox, Language language, int maxChunk) {
        this.outbox = outbox;
        this.language = language;
        chunker = new Chunker(maxChunk, chunk -> Content.fits(Content.text(chunk)));
    }

    String words(Phrase phrase, Object... values) {
        return phrase.in(language, values);
    }

    void say(RoomId room, Phrase phrase, Object... values) {
        say(room, words(phrase, values));
    }

    void say(RoomId room, String text) {
        outbox.add(room, Outgoing.Role.NOTICE, Json.write(Content.notice(text)));
    }

    /** Says nothing if the room was already told under that tag. */
    void sayOnce(RoomId room, String tag, Phrase phrase, Object... values) {
        outbox.add(room, Outgoing.Role.NOTICE, Json.write(Content.notice(words(phrase, values))), tag, Duration.ZERO);
    }

    void explain(RoomId room, Failure failure) {
        say(room, Phrase.of(failure.kind()), failure.detail());
    }

    void answer(RoomId room, String markdown) {
        Outgoing.Role role = Outgoing.Role.ANSWER;
        for (String chunk : chunker.split(markdown)) {
            outbox.add(room, role, Json.write(Content.text(chunk)));
            role = Outgoing.Role.SEQUEL;
        }
    }

    /** Left unsaid if the turn ends first. */
    void acknowledge(RoomId room, Turn turn, Phrase phrase, Object... values) {
        String content = Json.write(Content.notice(words(phrase, values)));
        outbox.add(room, Outgoing.Role.PROGRESS, content, receiptTag(turn), RECEIPT_DELAY);
    }

    void withdrawReceipt(RoomId room, Turn turn) {
        outbox.withdraw(room, receiptTag(turn));
    }

    private static String receiptTag(Turn turn) {
        return "receipt " + turn.id();
    }
}
