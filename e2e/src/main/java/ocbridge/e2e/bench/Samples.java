package ocbridge.e2e.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Times, in milliseconds. */
final class Samples {
    private final List<Double> values = new ArrayList<>();

    static double time(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    void add(double millis) {
        values.add(millis);
    }

    double median() {
        return quantile(0.5);
    }

    private double quantile(double share) {
        return values.stream()
                .sorted()
                .skip((long) (values.size() * share))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.1f ms (p90 %.1f, n=%d)", median(), quantile(0.9), values.size());
    }
}
