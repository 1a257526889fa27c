package ocbridge.e2e.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.rig.Background;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;

/** The time from the end of the model's tool call to the order's arrival at its turtle, while 100 turtles serve. It includes OpenCode's share. */
final class TurtleOrders {
    private static final int TURTLES = 100;

    private final BlockingQueue<Instant> arrivals = new LinkedBlockingQueue<>();
    private final Lab lab;
    private final Daemon daemon;

    TurtleOrders(Lab lab) {
        this.lab = lab;
        daemon = lab.daemon(lab.realOpenCode().url()).withTurtleActions().serve();
    }

    void run() {
        Chat chat = Chat.open(new PlainUser(lab.user), NewRoom.plain("driver"), lab.bot);
        startServing(0);
        Wait.until("the first turtle", () -> chat.provokeNotice("!turtle 1"), notice -> notice.contains("now drives"));
        measure(chat, "1 turtle");
        IntStream.range(1, TURTLES).forEach(this::startServing);
        measure(chat, TURTLES + " turtles");
        Lab.require(chat.provokeNotice("!turtle " + TURTLES).contains("now drives"), "all turtles serve");
    }

    private void measure(Chat chat, String name) {
        Samples times = new Samples();
        for (int round = 0; round < Rounds.MEASURED; round++) {
            String prompt = name + " " + round + " @tool turtle_act {\"steps\": [{\"action\": \"forward\"}]}";
            Lab.require(chat.ask(prompt).contains("The order is done"), "the order's report");
            Instant ordered = requireNonNull(lab.model.runsOf(prompt).get(0).finishedAt());
            times.add(Duration.between(ordered, arrivals.remove()).toNanos() / 1e6);
        }
        Lab.report("%-12s order to turtle %s; daemon: %s", name, times, Footprint.of(daemon));
    }

    private void startServing(int number) {
        Http http = TurtleClient.of(daemon).http();
        ObjectNode sync = Json.object()
                .put("key", "%016d".formatted(number))
                .put("name", "turtle-" + number)
                .put("serving", true);
        sync.putObject("report").put("status", "done");
        Background.serve(() -> {
            try {
                while (daemon.process().isAlive()) {
                    JsonNode order =
                            http.post("/turtle/sync?wait=25", sync).ok().path("order");
                    if (order.isObject()) {
                        arrivals.add(Instant.now());
                        sync.set("last", order.path("number"));
                    }
                }
            } catch (UncheckedIOException ended) {
                // The daemon was stopped. Had it failed earlier, the measure would have too.
            }
        });
    }
}
