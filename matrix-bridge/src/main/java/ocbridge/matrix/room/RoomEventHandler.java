package ocbridge.matrix.room;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Json;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.TransactionId;
import ocbridge.matrix.inbox.EventHandler;
import ocbridge.matrix.inbox.InboxEntry;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;
import ocbridge.matrix.outbox.MutedRooms;
import ocbridge.matrix.outbox.Outbox;
import ocbridge.matrix.request.DecisionHandler;

/** Dispatches a room's events by type. */
public record RoomEventHandler(
        MatrixSettings settings,
        RoomMessenger messenger,
        Outbox outbox,
        RoomLifecycle lifecycle,
        MessageRouter messages,
        PromptHandler prompts,
        DecisionHandler approvals,
        MutedRooms muted,
        UnanswerablePrompts unanswerable,
        EchoGuard echoes)
        implements EventHandler {

    @Override
    public boolean wants(RoomEvent event) {
        if (settings.hears(event.sender())) {
            return true;
        }
        JsonNode json = Json.read(event.json());
        return mayChangeMute(json) || (!event.sender().equals(settings.account().user()) && lifecycle.concerns(json));
    }

    /** Encrypted messages can have a power level of their own. */
    private static boolean mayChangeMute(JsonNode event) {
        return "".equals(event.path("state_key").textValue())
                && Set.of("m.room.power_levels", "m.room.encryption")
                        .contains(event.path("type").asText());
    }

    @Override
    public void handle(InboxEntry entry, Reading reading) {
        RoomEvent event = entry.event();
        JsonNode json = Json.read(event.json());
        if (lifecycle.concerns(json)) {
            lifecycle.handle(entry, json);
        } else if (mayChangeMute(json)) {
            muted.check(event.room());
        } else if (settings.hears(event.sender()) && !json.has("state_key")) {
            // The list is checked again, since it may have changed while the event waited.
            handleFromUser(entry, json, reading);
        }
    }

    private void handleFromUser(InboxEntry entry, JsonNode json, Reading reading) {
        RoomEvent event = entry.event();
        if (json.path("type").asText().equals("m.room.redaction")) {
            EventId deleted = Relations.id(json.has("redacts") ? json.path("redacts") : json.at("/content/redacts"));
            if (deleted != null) {
                entry.commit(() -> delete(event.room(), deleted));
            }
            return;
        }
        // An event with no content was deleted.
        if (json.path("content").isEmpty()) {
            return;
        }
        if (!(reading instanceof Reading.Clear clear)) {
            entry.commit(() -> messenger.sayOnce(placeOf(event), "undecryptable " + entry.at(), Phrase.UNDECRYPTABLE));
            return;
        }
        lifecycle.inheritFromPredecessor(event.room());
        switch (clear.type()) {
            case "m.room.message", "m.sticker", "m.poll.start", "org.matrix.msc3381.poll.start" -> route(entry, clear);
            case "m.reaction" -> handleReaction(entry, clear);
            default -> {}
        }
    }

    private void route(InboxEntry entry, Reading.Clear message) {
        try {
            messages.route(entry, message);
        } catch (Declined e) {
            entry.commit(() -> messenger.say(placeOf(entry.event()), messenger.words(e)));
        }
    }

    @Override
    public void handleEarly(InboxEntry entry, Reading reading) {
        if (settings.hears(entry.event().sender())
                && reading instanceof Reading.Clear clear
                && clear.type().equals("m.room.message")) {
            messages.routeEarly(entry, clear);
        }
    }

    private void delete(RoomId room, EventId deleted) {
        prompts.delete(room, deleted);
        unanswerable.forget(room, deleted);
    }

    private void handleReaction(InboxEntry entry, Reading.Clear reaction) {
        RoomId room = entry.event().room();
        JsonNode relation = Json.read(reaction.content()).path("m.relates_to");
        EventId target = Relations.id(relation.path("event_id"));
        boolean forgeable = reaction.origin() == Reading.Origin.PLAINTEXT_IN_ENCRYPTED_ROOM;
        if (target == null || (!forgeable && messages.refusal(reaction.origin()).isPresent())) {
            return;
        }
        String key = relation.path("key").asText();
        boolean approves = key.contains("👍")
                && outbox.tagOf(room, target)
                        .filter(tag -> tag.startsWith(Outbox.REQUEST))
                        .isPresent();
        if (approves && muted.check(room)) {
            entry.commit(() ->
                    unanswerable.decline(Place.of(room), entry.event().id().value(), key));
        } else {
            try {
                entry.commit(() -> approvals.react(entry.sender(), room, target, key, forgeable));
            } catch (Declined e) {
                entry.commit(() -> messenger.say(Place.of(room), messenger.words(e)));
            }
        }
    }

    @Override
    public void failed(InboxEntry entry, Failure failure) {
        if (!settings.hears(entry.event().sender())) {
            return;
        }
        Place place = placeOf(entry.event());
        if (failure.kind() == Failure.Kind.QUEUE_FULL) {
            // Events that came in one batch share their time, and so share one notice.
            messenger.sayOnce(place, "queue full " + entry.at(), Phrase.QUEUE_FULL, failure.detail());
        } else {
            messenger.explain(place, failure);
        }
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
        lifecycle.inheritFromPredecessor(room);
        muted.checkSoon(room);
    }

    @Override
    public void left(RoomId room) {
        lifecycle.left(room);
        muted.checkSoon(room);
        echoes.forget(room);
        prompts.forget(room);
    }

    @Override
    public void skipped(RoomId room, String position) {
        messenger.sayOnce(Place.of(room), "skipped " + position.hashCode(), Phrase.MISSED);
    }

    /** At a first sync, only a restored database has any rooms. */
    @Override
    public void historySkipped() {
        lifecycle.knownRooms().forEach(room -> messenger.sayLowPriority(Place.of(room), Phrase.RESTORED));
    }
}
