package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.TransactionId;
import ocbridge.matrix.inbox.EventHandler;
import ocbridge.matrix.inbox.Received;
import ocbridge.matrix.outbox.Outbox;
import ocbridge.matrix.text.Phrase;
import ocbridge.matrix.voice.Place;
import ocbridge.matrix.voice.Voice;

/** Sorts a room's events by kind. */
public record Rooms(MatrixSettings settings, Voice voice, Outbox outbox, RoomLife life, Messages messages)
        implements EventHandler {
    private static final Runnable NOTHING = () -> {};

    @Override
    public boolean wants(RoomEvent event) {
        if (settings.allowed().contains(event.sender())) {
            return true;
        }
        JsonNode json = Json.read(event.json());
        return mayChangeMute(json) || (!event.sender().equals(settings.account().user()) && life.concerns(json));
    }

    /** Encrypted messages can have a power level of their own. */
    private static boolean mayChangeMute(JsonNode event) {
        return "".equals(event.path("state_key").textValue())
                && Set.of("m.room.power_levels", "m.room.encryption")
                        .contains(event.path("type").asText());
    }

    @Override
    public Runnable plan(Received received, Reading reading) {
        RoomEvent event = received.event();
        JsonNode json = Json.read(event.json());
        if (life.concerns(json)) {
            return life.plan(event, json);
        }
        if (mayChangeMute(json)) {
            messages.muted().check(event.room());
            return NOTHING;
        }
        // The list may have changed while the event waited. An event with no content was deleted.
        boolean isDeletion = json.path("type").asText().equals("m.room.redaction");
        if (!settings.allowed().contains(event.sender())
                || json.has("state_key")
                || (json.path("content").isEmpty() && !isDeletion)) {
            return NOTHING;
        }
        if (isDeletion) {
            EventId deleted = Relations.id(json.has("redacts") ? json.path("redacts") : json.at("/content/redacts"));
            return deleted == null ? NOTHING : () -> delete(event.room(), deleted);
        }
        if (!(reading instanceof Reading.Clear clear)) {
            return () -> voice.sayOnce(placeOf(event), "undecryptable " + received.at(), Phrase.UNDECRYPTABLE);
        }
        life.follow(event.room());
        return switch (clear.type()) {
            case "m.room.message" -> messages.plan(received, clear);
            case "m.reaction" -> planReaction(event, clear);
            default -> NOTHING;
        };
    }

    @Override
    public Optional<Runnable> planEarly(Received received, Reading reading) {
        return settings.allowed().contains(received.event().sender())
                        && reading instanceof Reading.Clear clear
                        && clear.type().equals("m.room.message")
                ? messages.planEarly(received.event().room(), clear)
                : Optional.empty();
    }

    private void delete(RoomId room, EventId deleted) {
        messages.prompts().delete(room, deleted);
        messages.unanswerable().forget(room, deleted);
    }

    private Runnable planReaction(RoomEvent event, Reading.Clear reaction) {
        RoomId room = event.room();
        JsonNode relation = Json.read(reaction.content()).path("m.relates_to");
        EventId target = Relations.id(relation.path("event_id"));
        boolean forgeable = reaction.origin() == Reading.Origin.PLAINTEXT_IN_ENCRYPTED_ROOM;
        if (target == null || (!forgeable && messages.refusal(reaction.origin()).isPresent())) {
            return NOTHING;
        }
        String key = relation.path("key").asText();
        boolean approves = key.contains("👍")
                && outbox.tagOf(room, target)
                        .filter(tag -> tag.startsWith(Outbox.REQUEST))
                        .isPresent();
        return approves && messages.muted().check(room)
                ? () -> messages.unanswerable()
                        .decline(Place.of(room), event.id().value(), key)
                : () -> messages.approvals().react(room, target, key, forgeable);
    }

    @Override
    public Runnable failed(Received received, Failure failure) {
        Place place = placeOf(received.event());
        if (!settings.allowed().contains(received.event().sender())) {
            return NOTHING;
        }
        // Events that came in one batch share their time, and so share one notice.
        return failure.kind() == Failure.Kind.QUEUE_FULL
                ? () -> voice.sayOnce(place, "queue full " + received.at(), Phrase.QUEUE_FULL, failure.detail())
                : () -> voice.explain(place, failure);
    }

    /** A thread's id travels outside the encryption. */
    private static Place placeOf(RoomEvent event) {
        return new Place(
                event.room(),
                Relations.of(Json.read(event.json()).path("content")).thread());
    }

    @Override
    public Optional<LongConsumer> echoOf(RoomEvent event) {
        return Optional.of(event)
                .filter(own -> own.sender().equals(settings.account().user()))
                .map(own -> Json.read(own.json()).at("/unsigned/transaction_id").asText())
                .filter(transaction -> transaction.startsWith(Outbox.REQUEST))
                .map(transaction -> lastRow -> outbox.noteEcho(new TransactionId(transaction), event.id(), lastRow));
    }

    @Override
    public void joined(RoomId room) {
        life.follow(room);
        messages.muted().checkSoon(room);
    }

    @Override
    public void left(RoomId room) {
        life.left(room);
        messages.muted().checkSoon(room);
        messages.echoes().forget(room);
    }

    @Override
    public void skipped(RoomId room, String position) {
        voice.sayOnce(Place.of(room), "skipped " + position.hashCode(), Phrase.MISSED);
    }

    /** Only a restored database knows any room by then. */
    @Override
    public void startedAfresh() {
        life.known().forEach(room -> voice.mention(Place.of(room), Phrase.RESTORED));
    }
}
