package ocbridge.matrix.simulation;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Supplier;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.matrix.client.RoomId;

/** What the users say and what befalls the servers, all drawn from one seed. */
record Scenario(long seed, Generation generation, Weather weather, Map<String, String> settings, List<Line> lines) {
    enum Weather {
        CALM,
        HOMESERVER_TROUBLE,
        TROUBLE_EVERYWHERE
    }

    record Line(Duration at, RoomId room, String text) {
        boolean isPrompt() {
            return text.startsWith(PROMPT);
        }

        /** Plain text would be taken as the answer to an open question. */
        String typed() {
            return ModelRequests.asks(text) ? "!queue " + text : text;
        }
    }

    static final String PROMPT = "prompt-";

    private static final List<String> HABITS = List.of("quick", "quick", "slow", "failing", "refused");
    private static final List<String> ASKING_HABITS = List.of("command", "command", "pair", "subagent", "question");

    /** Any six seeds in a row cover each weather on each generation. */
    static Scenario of(long seed, int length) {
        return of(seed, length, HABITS);
    }

    /** Each prompt asks for a permission or asks a question. */
    static Scenario withRequests(long seed, int length) {
        return of(seed, length, ASKING_HABITS);
    }

    private static Scenario of(long seed, int length, List<String> habits) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Weather weather = List.of(Weather.values()).get((int) (seed % 3));
        List<Line> lines = new ArrayList<>();
        Duration at = ofSeconds(1);
        for (int i = 0; i < length; i++) {
            RoomId room = new RoomId("!room" + random.nextInt(1 + length / 4) + ":example.org");
            String text = i > 0 && random.nextInt(10) < 3
                    ? (random.nextBoolean() ? "!stop" : "!new")
                    : PROMPT + i + "-" + habits.get(random.nextInt(habits.size()));
            lines.add(new Line(at, room, text));
            at = at.plusMillis(random.nextInt(List.of(1, 1_000, 4_000, 12_000).get(random.nextInt(4))));
        }
        boolean rejects = weather == Weather.TROUBLE_EVERYWHERE && random.nextInt(3) == 0;
        Map<String, String> settings = Map.of(
                "BUSY_POLICY",
                rejects ? "reject" : "queue",
                "OPENCODE_EVENTS",
                Boolean.toString(random.nextBoolean()),
                "APPROVAL_TIMEOUT_MS",
                "90000");
        return new Scenario(seed, seed % 2 == 0 ? Generation.V1 : Generation.V2, weather, settings, lines);
    }

    /** Plays it with a crash at each of those steps, and checks every invariant. */
    Steps play(Storage storage, Set<Integer> crashAt) {
        World world = new World(storage, seed, generation, settings, crashAt);
        Invariants invariants = new Invariants(this, world);
        Approver approver = new Approver(
                world, lines.stream().map(Line::room).toList(), new Random(new SplittableRandom(~seed).nextLong()));
        Duration length = lines.get(lines.size() - 1).at().plusSeconds(5);
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            // The nanoseconds keep lines of one instant in order.
            world.time.after(line.at().plusNanos(i), () -> world.homeserver.post(line.room(), line.typed()));
        }
        // A request stays open for a while after the last line.
        brew(world, lines.stream().anyMatch(line -> ModelRequests.asks(line.text())) ? length.plusSeconds(10) : length);
        try {
            world.pass(length);
            world.settle();
            invariants.check();
            new RequestInvariants(this, world, approver).check();
        } catch (AssertionError | RuntimeException | SQLException e) {
            throw new AssertionError(
                    "Seed %d, crashes at steps %s: %s%n%s%n%s"
                            .formatted(seed, new TreeSet<>(crashAt), e, this, world.steps.trace()),
                    e);
        }
        return world.steps;
    }

    private void brew(World world, Duration length) {
        Supplier<Duration> outage = () -> ofSeconds(1 + world.random.nextInt(world.random.nextBoolean() ? 5 : 40));
        Map<String, Runnable> faults = new LinkedHashMap<>();
        if (weather != Weather.CALM) {
            world.homeserver.trouble = 0.3;
            faults.put("the homeserver goes down", () -> world.homeserver.goDown(outage.get()));
        }
        if (weather == Weather.TROUBLE_EVERYWHERE) {
            world.openCode.loss = 0.15;
            faults.put("OpenCode restarts", () -> world.openCode.restart(outage.get()));
            faults.put("OpenCode goes silent", () -> world.openCode.goSilent(outage.get()));
            faults.put("the sessions are deleted", world.openCode::deleteSessions);
        }
        faults.forEach((name, fault) -> {
            if (world.random.nextBoolean()) {
                world.time.after(ofMillis(world.random.nextLong(length.toMillis())), () -> {
                    world.steps.note(name);
                    fault.run();
                });
            }
        });
    }
}
