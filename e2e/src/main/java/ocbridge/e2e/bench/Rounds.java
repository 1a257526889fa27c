package ocbridge.e2e.bench;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import ocbridge.e2e.rig.Unchecked;

/** Each round takes every measure in turn, so that they all meet the same machine. */
final class Rounds {
    static final int WARM_UP = Integer.getInteger("bench.warmUp", 60);
    static final int MEASURED = Integer.getInteger("bench.rounds", 100);

    /** Lets one measure's after-effects, such as the end of typing, pass before the next begins. */
    private static final long PAUSE_MILLIS = 150;

    private Rounds() {}

    /** @param measures each takes a prompt, and returns milliseconds */
    static Map<String, Samples> take(int rounds, Map<String, ToDoubleFunction<String>> measures) {
        Map<String, Samples> times = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            String prompt = "prompt " + round;
            measures.forEach((name, measure) -> times.computeIfAbsent(name, unused -> new Samples())
                    .add(afterPause(() -> measure.applyAsDouble(prompt))));
        }
        return times;
    }

    static double afterPause(DoubleSupplier measure) {
        Unchecked.run(() -> Thread.sleep(PAUSE_MILLIS));
        return measure.getAsDouble();
    }
}
