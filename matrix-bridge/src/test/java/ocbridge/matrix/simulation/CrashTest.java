package ocbridge.matrix.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A failure names its seed and crash points, and lists every step. {@code -Dsimulation.seeds=30} searches further. */
class CrashTest extends Simulation {
    private static final int SEEDS = Integer.getInteger("simulation.seeds", 6);

    static LongStream seeds() {
        return LongStream.range(0, SEEDS);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aCrashAtAnyStepLosesNothingAndRepeatsNothing(long seed) {
        crashAtEachStep(Scenario.of(seed, 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aCrashAtAnyStepOfARequestKeepsItsFirstDecision(long seed) {
        crashAtEachStep(Scenario.withRequests(seed, 1));
    }

    @Test
    void longerScenariosSurviveCrashUponCrash() {
        for (long seed = 0; seed < SEEDS * 10L; seed++) {
            crashRepeatedly(Scenario.of(seed, 10));
        }
    }

    @Test
    void longerScenariosWithRequestsSurviveCrashUponCrash() {
        for (long seed = 0; seed < SEEDS * 10L; seed++) {
            crashRepeatedly(Scenario.withRequests(seed, 5));
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aCrashAtAnyStepOfAnAcpTurnReportsItOnceAndNeverSendsItAgain(long seed) {
        AcpScenario scenario = new AcpScenario(seed % 2 == 0 ? Scenario.of(seed, 4) : Scenario.withRequests(seed, 2));
        int steps = scenario.play(storage, Set.of()).taken();
        for (int step = 1; step <= steps; step++) {
            assertThat(scenario.play(storage, Set.of(step)).crashes()).isOne();
        }
    }

    private static void crashAtEachStep(Scenario scenario) {
        int steps = scenario.play(storage, Set.of()).taken();
        for (int step = 1; step <= steps; step++) {
            assertThat(scenario.play(storage, Set.of(step)).crashes())
                    .as("crashes of seed %d at step %d", scenario.seed(), step)
                    .isOne();
        }
    }

    private static void crashRepeatedly(Scenario scenario) {
        int steps = scenario.play(storage, Set.of()).taken();
        Set<Integer> crashAt = new Random(scenario.seed())
                .ints(3, 1, steps)
                .flatMap(step -> IntStream.of(step, step + 3))
                .boxed()
                .collect(Collectors.toSet());
        assertThat(scenario.play(storage, crashAt).crashes()).isPositive();
    }
}
