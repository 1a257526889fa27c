package ocbridge.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.matrix.PlainUser;

/** A person whose client keeps a sync open, as real ones do, and so sees a message the moment that it can. */
final class Listener {
    private static final String FILTER = URLEncoder.encode("""
            {"presence": {"types": []}, "room": {"ephemeral": {"types": []}, "timeline": {"limit": 50}}}""", UTF_8);

    final PlainUser user;
    private final Map<String, CompletableFuture<String>> expected = new ConcurrentHashMap<>();

    Listener(Account account) {
        user = new PlainUser(account);
        String start = sync("").path("next_batch").asText();
        Thread thread = new Thread(() -> listen(start), "listener");
        thread.setDaemon(true);
        thread.start();
    }

    /** The next text in that room from someone else. */
    CompletableFuture<String> next(String room) {
        CompletableFuture<String> text = new CompletableFuture<>();
        expected.put(room, text);
        return text.orTimeout(10, TimeUnit.MINUTES);
    }

    /** Returns the time until the echo came back. */
    double exchange(String room, String prompt) {
        CompletableFuture<String> answer = next(room);
        return Samples.time(() -> {
            user.say(room, prompt);
            Lab.require(answer.join().equals("echo: " + prompt), "the answer to " + prompt);
        });
    }

    /** A room without the bot. */
    String openRoomWith(Listener other) {
        String room = user.createRoom(NewRoom.plain("hops"));
        user.invite(room, other.user.account().id());
        other.user.join(room);
        return room;
    }

    /** Returns the time that one message took to reach the other. */
    double hop(Listener other, String room) {
        CompletableFuture<String> arrival = other.next(room);
        return Samples.time(() -> {
            user.say(room, "hop");
            arrival.join();
        });
    }

    private void listen(String start) {
        try {
            for (String since = start; ; ) {
                JsonNode batch = sync("&timeout=20000&since=" + since);
                batch.at("/rooms/join")
                        .properties()
                        .forEach(room ->
                                room.getValue().at("/timeline/events").forEach(event -> hear(room.getKey(), event)));
                since = batch.path("next_batch").asText();
            }
        } catch (UncheckedIOException homeserverClosed) {
            expected.values().forEach(text -> text.completeExceptionally(homeserverClosed));
        }
    }

    private void hear(String room, JsonNode event) {
        if (event.at("/content/msgtype").asText().equals("m.text")
                && !event.path("sender").asText().equals(user.account().id())) {
            Optional.ofNullable(expected.remove(room))
                    .ifPresent(text -> text.complete(event.at("/content/body").asText()));
        }
    }

    private JsonNode sync(String query) {
        return user.api().get("/sync?filter=" + FILTER + query).ok();
    }
}
