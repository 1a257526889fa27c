package ocbridge.e2e.chaos;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** When a server was away, which is the only good reason for a prompt to fail here. */
final class Outages {
    private record Outage(Instant from, Instant to) {}

    private final List<Outage> outages = new CopyOnWriteArrayList<>();

    void add(Instant from, Instant to) {
        outages.add(new Outage(from, to));
    }

    boolean anyBeganBetween(Instant from, Instant to) {
        return outages.stream()
                .anyMatch(outage ->
                        !outage.from().isBefore(from) && !outage.from().isAfter(to));
    }

    boolean anyBetween(Instant from, Instant to) {
        return outages.stream()
                .anyMatch(outage -> !outage.from().isAfter(to) && !outage.to().isBefore(from));
    }
}
