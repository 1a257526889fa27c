package ocbridge.e2e.chaos;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;

/** What {@code scripts/chaos} runs. {@code e2e/README.md} says what it counts. */
public final class Chaos {

    /** More would only pile up in the queues, out of the faults' reach. */
    private static final int MOST_WAITING = 8;

    /** A restart could free a stuck conversation unnoticed. So now and then, all must end with no help. */
    private static final int FAULTS_BETWEEN_LULLS = 10;

    private final Options options;
    private final Instant started = Instant.now();

    private Chaos(Options options) {
        this.options = options;
    }

    public static void main(String[] arguments) {
        if (List.of(arguments).contains("--help")) {
            System.out.println(Options.USAGE);
            return;
        }
        Options options;
        try {
            options = Options.parse(List.of(arguments));
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage() + "\n" + Options.USAGE);
            System.exit(2);
            return;
        }
        System.exit(run(options).isClean() ? 0 : 1);
    }

    /** Prints its progress and its figures. */
    public static Tally run(Options options) {
        return new Chaos(options).run();
    }

    private Tally run() {
        String name = "chaos-" + options.backendName();
        System.out.printf("%s%nLogs and timelines go to e2e/target/logs/%s%n", options.command(), name);
        try (ScriptedModel model = ScriptedModel.start();
                Rig rig = new Rig(name);
                Stage stage = new Stage(rig, model, options)) {
            List<Asker> askers = stage.open();
            Random random = new Random(options.seed());
            List<Fault> faults = Fault.plan(options.kills(), random);
            try (Crowd crowd = new Crowd(askers, random)) {
                inflict(faults, stage, crowd);
                crowd.probe();
                Tally tally = crowd.judge(model);
                keepEvidence(Installed.inProject("e2e/target/logs").resolve(name), askers, model);
                System.out.printf("%n%s%n%s, %d s%n", options.command(), options.agentName(), elapsedSeconds());
                stage.struck().forEach((blow, times) -> System.out.printf("%6d %s%n", times, blow));
                System.out.printf(
                        "%n%6d prompts, the last %d after the faults%n%s%n", crowd.dealt(), askers.size(), tally);
                return tally;
            }
        }
    }

    private void inflict(List<Fault> faults, Stage stage, Crowd crowd) {
        for (int done = 1; done <= faults.size(); done++) {
            Fault fault = faults.get(done - 1);
            int due = (int) ((long) options.prompts() * done / faults.size());
            // The last quarter of this fault's prompts is sent while its victim is down.
            crowd.dealUpTo(due - (due - crowd.dealt()) / 4);
            stage.strike(fault, () -> crowd.backlog() == 0, () -> {
                System.out.printf(
                        "%s %4d s  fault %s at %s%n",
                        Instant.now().truncatedTo(ChronoUnit.MILLIS), elapsedSeconds(), fault.kind(), fault.moment());
                crowd.dealUpTo(due);
            });
            crowd.awaitBacklog(done % FAULTS_BETWEEN_LULLS == 0 || done == faults.size() ? 0 : MOST_WAITING);
            System.out.printf(
                    "    %d/%d faults, %d/%d prompts, %d waiting%n",
                    done, faults.size(), due, options.prompts(), crowd.backlog());
        }
    }

    private static void keepEvidence(Path folder, List<Asker> askers, ScriptedModel model) {
        for (Asker asker : askers) {
            if (asker instanceof RoomAsker room) {
                Unchecked.run(() -> Files.write(folder.resolve(room.name + ".timeline"), room.timeline()));
            }
        }
        List<String> calls = model.calls().stream()
                .map(call -> "%s %s %s %s".formatted(call.startedAt(), call.finishedAt(), call.kind(), call.text()))
                .toList();
        Unchecked.run(() -> Files.write(folder.resolve("model.log"), calls));
    }

    private long elapsedSeconds() {
        return Duration.between(started, Instant.now()).toSeconds();
    }
}
