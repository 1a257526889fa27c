package ocbridge.e2e.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;

/** Many conversations at once. */
record Crowds(Lab lab) {
    private static final Duration WATCHED = Duration.ofSeconds(30);
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    void fiftyRooms() {
        Daemon daemon = lab.daemon(lab.realOpenCode().url()).serve();
        Listener person = new Listener(lab.user);
        List<String> rooms = openRooms(person, 50);
        double millis = Samples.time(() -> prompt(person, rooms, "hello ").forEach(CompletableFuture::join));
        Lab.report("50 new rooms at once: all correct in %.1f s; %s", millis / 1000, Footprint.of(daemon));
    }

    void roomsAndTurtles() {
        try (FakeOpenCode openCode = new FakeOpenCode()) {
            Daemon daemon = lab.daemon(openCode.url()).serve();
            Listener person = new Listener(lab.user);
            List<String> rooms = openRooms(person, 500);
            for (int count : List.of(50, 500)) {
                List<CompletableFuture<Void>> answers =
                        new ArrayList<>(prompt(person, rooms.subList(0, count), "@hold "));
                IntStream.range(0, 2 * count)
                        .forEach(turtle -> answers.add(follow(
                                daemon, TurtleClient.of(daemon).submit("@hold " + turtle), "echo: @hold " + turtle)));
                Wait.until("every turn to run", () -> openCode.held() == 3 * count);
                Footprint before = Footprint.of(daemon);
                long polls = openCode.statusPolls.get();
                long calls = openCode.calls.get();
                Unchecked.run(() -> Thread.sleep(WATCHED.toMillis()));
                Footprint after = Footprint.of(daemon);
                Lab.report(
                        "%d rooms and %d turtles in mid-turn: %s; in %d s, %d status polls, %d calls in all, %d ms of CPU",
                        count,
                        2 * count,
                        after,
                        WATCHED.toSeconds(),
                        openCode.statusPolls.get() - polls,
                        openCode.calls.get() - calls,
                        after.cpuMillisSince(before));
                double millis = Samples.time(() -> {
                    openCode.releaseAll();
                    answers.forEach(CompletableFuture::join);
                });
                Lab.report("  all ended at once: all correct in %.1f s; %s", millis / 1000, Footprint.of(daemon));
            }
        }
    }

    private List<String> openRooms(Listener person, int count) {
        List<String> rooms = IntStream.range(0, count)
                .mapToObj(number -> person.user.createRoom(NewRoom.plain("room " + number)))
                .toList();
        rooms.forEach(room -> person.user.invite(room, lab.bot.id()));
        rooms.forEach(room -> Wait.until(
                "the bot to join",
                () -> person.user.membership(room, lab.bot.id()).equals("join")));
        return rooms;
    }

    private static List<CompletableFuture<Void>> prompt(Listener person, List<String> rooms, String start) {
        List<CompletableFuture<Void>> answers = rooms.stream()
                .map(room -> person.next(room)
                        .thenAccept(answer -> Lab.require(answer.equals("echo: " + start + room), answer)))
                .toList();
        rooms.forEach(room -> person.user.say(room, start + room));
        return answers;
    }

    /** Long-polls as {@code opencc} does. */
    private static CompletableFuture<Void> follow(Daemon daemon, String job, String reply) {
        HttpRequest poll = HttpRequest.newBuilder(URI.create(daemon.url() + "/ask/" + job + "/status?wait=20"))
                .header("X-Proxy-Token", Daemon.PROXY_TOKEN)
                .build();
        return CLIENT.sendAsync(poll, HttpResponse.BodyHandlers.ofString()).thenCompose(response -> {
            JsonNode status = Json.parse(response.body());
            if (status.path("state").asText().equals("running")) {
                return follow(daemon, job, reply);
            }
            Lab.require(status.path("reply").asText().equals(reply), response.body());
            return CompletableFuture.completedFuture(null);
        });
    }
}
