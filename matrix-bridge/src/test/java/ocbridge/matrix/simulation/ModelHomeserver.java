package ocbridge.matrix.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.MatrixStatus;
import ocbridge.matrix.client.Mute;
import ocbridge.matrix.client.Reading;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.SyncBatch;
import ocbridge.matrix.client.SyncListener;
import ocbridge.matrix.client.TransactionId;
import ocbridge.matrix.client.UploadSource;
import ocbridge.matrix.client.UserId;
import ocbridge.matrix.outbox.Outbox;

/** A homeserver and its client in one. It refuses any answer with "refused" in it. */
final class ModelHomeserver implements MatrixClient {
    static final UserId USER = new UserId("@user:example.org");
    static final UserId BOT = new UserId("@bot:example.org");

    /** The share of calls that are rate-limited or lose their response, and of batches that repeat old events. */
    double trouble;

    Consumer<String> onBotMessage = body -> {};

    /** Each try to join with no invitation, as "room via server". */
    final List<String> joins = new ArrayList<>();

    /** If set, every upload throws it. */
    MatrixException uploadFailure = new MatrixException.Refused("no media", null);

    /** The content of each of the bot's messages that carries a file. */
    final List<JsonNode> sentFiles = new ArrayList<>();

    boolean reachesOtherServers = true;

    /** Fails the look-up of a room's name, which holds up every message to the bot while sync goes on. */
    boolean failsRoomNames;

    /** Sends of a body that starts so fail with a 502, while sync goes on. */
    String failsToSend;

    /** The rooms that mute the bot. A change here, unlike one through {@link #setMuted}, is in no sync. */
    final Set<RoomId> muted = new HashSet<>();

    /** Runs when a send is refused because of a mute. */
    Runnable onMutedSend = () -> {};

    /** What these events decrypt to, in place of their own content from a trusted device. */
    final Map<EventId, Reading> readings = new HashMap<>();

    /** The files that can be downloaded, by their address. */
    final Map<String, byte[]> media = new HashMap<>();

    final List<String> downloads = new ArrayList<>();
    final Set<UserId> members = new HashSet<>(Set.of(USER, BOT));
    boolean encrypted;
    /** Each of the bot's reactions, as "key event". */
    final List<String> botReactions = new ArrayList<>();
    /** Whom the bot's messages mentioned, in order. */
    final List<String> mentioned = new ArrayList<>();
    /** Runs for each event that the bot sends, and may refuse it. */
    Runnable rateLimiter = () -> {};

    private final VirtualTime time;
    private final Random random;
    private final Steps steps;
    private final List<RoomEvent> events = new ArrayList<>();
    private final Map<EventId, Instant> keyComesAt = new HashMap<>();
    private final Map<TransactionId, EventId> transactions = new HashMap<>();
    private final Map<RoomId, List<String>> botMessages = new HashMap<>();
    private final Map<RoomId, Instant> typingUntil = new HashMap<>();
    private Instant downUntil = Instant.EPOCH;
    private SyncListener listener;
    private int synced;
    private boolean backlog;

    ModelHomeserver(VirtualTime time, Random random, Steps steps) {
        this.time = time;
        this.random = random;
        this.steps = steps;
    }

    /** What is posted at one instant comes in one batch. */
    void post(RoomId room, String text) {
        post(room, text, Duration.ZERO);
    }

    void post(RoomId room, String text, Duration untilKey) {
        steps.note("the user says in " + room + ": " + text);
        EventId id = new EventId("$" + events.size());
        var event = Json.object().put("type", "m.room.message");
        event.putObject("content").put("msgtype", "m.text").put("body", text);
        events.add(new RoomEvent(room, id, USER, Json.write(event)));
        keyComesAt.put(id, time.now().plus(untilKey));
        syncAfter(ofMillis(1));
    }

    /** Reacts to the first of the bot's messages that contains the text. */
    void react(RoomId room, UserId sender, String text, String key) {
        steps.note(sender + " reacts in " + room + " to " + text + ": " + key);
        int position = (int) botMessages(room).stream()
                .takeWhile(body -> !body.contains(text))
                .count();
        var event = Json.object().put("type", "m.reaction");
        event.putObject("content")
                .putObject("m.relates_to")
                .put("event_id", "$bot" + room + (position + 1))
                .put("key", key);
        EventId id = new EventId("$" + events.size());
        events.add(new RoomEvent(room, id, sender, Json.write(event)));
        keyComesAt.put(id, time.now());
        syncAfter(ofMillis(1));
    }

    void upgrade(RoomId room, RoomId successor) {
        EventId id = new EventId("$" + events.size());
        var event = Json.object().put("type", "m.room.tombstone").put("state_key", "");
        event.putObject("content").put("replacement_room", successor.value());
        events.add(new RoomEvent(room, id, USER, Json.write(event)));
        keyComesAt.put(id, time.now());
        syncAfter(ofMillis(1));
    }

    /** The next batch starts one event too early, as a gap does on a server that counts its edge in. */
    void repeatLastEvent() {
        synced--;
    }

    /** As a moderator who is not an allowed user. */
    void setMuted(RoomId room, boolean isMuted) {
        steps.note("the bot is " + (isMuted ? "muted" : "unmuted") + " in " + room);
        if (isMuted) {
            muted.add(room);
        } else {
            muted.remove(room);
        }
        var event = Json.object().put("type", "m.room.power_levels").put("state_key", "");
        event.putObject("content").put("events_default", isMuted ? 50 : 0);
        add(room, new UserId("@moderator:example.org"), event);
    }

    /** Posts any event, and returns its id. */
    EventId add(RoomId room, UserId sender, JsonNode event) {
        EventId id = new EventId("$" + events.size());
        events.add(new RoomEvent(room, id, sender, Json.write(event)));
        keyComesAt.put(id, time.now());
        syncAfter(ofMillis(1));
        return id;
    }

    void goDown(Duration duration) {
        downUntil = time.now().plus(duration);
        backlog = true;
    }

    List<String> botMessages(RoomId room) {
        return botMessages.getOrDefault(room, List.of());
    }

    boolean showsTyping() {
        return typingUntil.values().stream().anyMatch(time.now()::isBefore);
    }

    boolean isSynced() {
        return listener != null && synced == events.size();
    }

    @Override
    public void start(SyncListener started) {
        listener = started;
        synced = started.position().map(Integer::parseInt).orElse(0);
        backlog = true;
        syncAfter(Duration.ZERO);
    }

    @Override
    public MatrixStatus status() {
        return new MatrixStatus(isDown() ? MatrixStatus.State.RETRYING : MatrixStatus.State.SYNCING, "", null);
    }

    @Override
    public void join(RoomId room) {
        call("join", () -> true);
    }

    @Override
    public void joinVia(RoomId room, String server) {
        joins.add(room + " via " + server);
        if (!reachesOtherServers) {
            throw new MatrixException.Unavailable("the homeserver answered 502", null);
        }
        join(room);
    }

    @Override
    public void leave(RoomId room) {
        call("leave", () -> true);
    }

    @Override
    public Set<UserId> members(RoomId room) {
        return members;
    }

    @Override
    public Optional<RoomEvent> event(RoomId room, EventId id) {
        return events.stream().filter(event -> event.id().equals(id)).findFirst();
    }

    @Override
    public List<RoomEvent> edits(RoomEvent original) {
        return events.stream()
                .filter(event -> Json.read(event.json())
                        .at("/content/m.relates_to/event_id")
                        .asText()
                        .equals(original.id().value()))
                .toList();
    }

    @Override
    public Optional<Mute> mute(RoomId room) {
        if (isDown()) {
            throw new MatrixException.Unavailable("down", null);
        }
        return muted.contains(room) ? Optional.of(new Mute(0, 50)) : Optional.empty();
    }

    @Override
    public Optional<byte[]> download(String contentJson, int maxBytes) {
        String url = Json.read(contentJson).path("url").asText();
        downloads.add(url);
        if (!media.containsKey(url)) {
            throw new MatrixException.Refused("no media", null);
        }
        return call("download", () -> Optional.of(media.get(url)).filter(data -> data.length <= maxBytes));
    }

    @Override
    public boolean download(String contentJson, int maxBytes, Duration limit, OutputStream target) {
        Optional<byte[]> data = download(contentJson, maxBytes);
        data.ifPresent(new PrintStream(target, true, UTF_8)::writeBytes);
        return data.isPresent();
    }

    @Override
    public String upload(RoomId room, UploadSource data, long size, String mimeType) {
        if (uploadFailure != null) {
            throw uploadFailure;
        }
        try (InputStream stream = data.open()) {
            byte[] bytes = stream.readAllBytes();
            return call("upload", () -> {
                String url = "mxc://example.org/upload" + media.size();
                media.put(url, bytes);
                return Json.write(Json.object().put("url", url));
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Reading read(RoomEvent event) {
        if (readings.containsKey(event.id())) {
            return readings.get(event.id());
        }
        return time.now().isBefore(keyComesAt.get(event.id()))
                ? new Reading.KeyMissing()
                : new Reading.Clear(
                        Json.read(event.json()).path("type").asText(),
                        Json.write(Json.read(event.json()).path("content")),
                        Reading.Origin.TRUSTED_DEVICE);
    }

    @Override
    public EventId send(RoomId room, String content, TransactionId transaction) {
        String body = Json.read(content).path("body").asText();
        return call("send", () -> {
            if (body.startsWith(ModelSession.answerTo("")) && body.contains("refused")) {
                throw new MatrixException.Refused("too large", null);
            }
            if (failsToSend != null && body.startsWith(failsToSend)) {
                throw new MatrixException.Unavailable("the homeserver answered 502", null);
            }
            if (muted.contains(room) && !transactions.containsKey(transaction)) {
                onMutedSend.run();
                throw new MatrixException.Refused("the homeserver answered 403 M_FORBIDDEN", null, true);
            }
            if (!transactions.containsKey(transaction)) {
                rateLimiter.run();
                mentioned.addAll(Json.strings(Json.read(content).at("/m.mentions/user_ids")));
                if (Json.read(content).has("url")) {
                    sentFiles.add(Json.read(content));
                }
            }
            return transactions.computeIfAbsent(transaction, unused -> echo(room, publish(room, body), transaction));
        });
    }

    @Override
    public void typing(RoomId room, Duration duration) {
        call("typing", () -> typingUntil.put(room, time.now().plus(duration)));
    }

    @Override
    public Optional<String> roomName(RoomId room) {
        if (failsRoomNames) {
            throw new MatrixException.Unavailable("the homeserver answered 502", null);
        }
        return Optional.empty();
    }

    @Override
    public Optional<String> displayName(RoomId room) {
        return Optional.of("Le Robot");
    }

    @Override
    public boolean isEncrypted(RoomId room) {
        return encrypted;
    }

    @Override
    public EventId react(RoomId room, String content, TransactionId transaction) {
        JsonNode relation = Json.read(content).path("m.relates_to");
        return call(
                "react",
                () -> transactions.computeIfAbsent(transaction, unused -> {
                    rateLimiter.run();
                    botReactions.add(relation.path("key").asText() + " "
                            + relation.path("event_id").asText());
                    return add(
                            room, BOT, Json.object().put("type", "m.reaction").set("content", Json.read(content)));
                }));
    }

    @Override
    public void close() {
        listener = null;
    }

    private EventId publish(RoomId room, String body) {
        steps.note("the bot says in " + room + ": " + body);
        botMessages.computeIfAbsent(room, unused -> new ArrayList<>()).add(body);
        onBotMessage.accept(body);
        return new EventId("$bot" + room + botMessages(room).size());
    }

    /** Of the bot's own events, the bridge reads only requests back. */
    private EventId echo(RoomId room, EventId id, TransactionId transaction) {
        if (transaction.value().startsWith(Outbox.REQUEST)) {
            var event = Json.object().put("type", "m.room.message");
            event.putObject("unsigned").put("transaction_id", transaction.value());
            events.add(new RoomEvent(room, id, BOT, Json.write(event)));
            syncAfter(ofMillis(1));
        }
        return id;
    }

    private boolean isDown() {
        return time.now().isBefore(downUntil);
    }

    private void syncAfter(Duration delay) {
        time.daemonScheduler().after(delay, this::sync);
    }

    private void sync() {
        if (listener == null || (isSynced() && !backlog)) {
            return;
        }
        if (isDown()) {
            syncAfter(Duration.between(time.now(), downUntil));
            return;
        }
        int from = random.nextDouble() < trouble ? 0 : synced;
        int to = events.size();
        listener.store(new SyncBatch(
                Integer.toString(to), backlog, List.of(), List.copyOf(events.subList(from, to)), List.of(), List.of()));
        synced = to;
        backlog = false;
    }

    private <T> T call(String name, Supplier<T> effect) {
        time.pass(ofMillis(random.nextInt(100)));
        if (isDown()) {
            throw new MatrixException.Unavailable("down", null);
        }
        if (random.nextDouble() < trouble / 2) {
            throw new MatrixException.RateLimited(ofSeconds(2));
        }
        T result = steps.around(name, effect);
        time.pass(ofMillis(random.nextInt(100)));
        if (random.nextDouble() < trouble / 2) {
            throw new MatrixException.Unavailable("the response was lost", null);
        }
        return result;
    }
}
