package ocbridge.matrix.simulation;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import ocbridge.common.concurrent.Scheduler;

/** Runs tasks on the calling thread, in virtual time. The seed picks among those that are due together. */
final class VirtualTime {
    private record Task(Instant due, boolean ofDaemon, Runnable work) {}

    private final List<Task> tasks = new ArrayList<>();
    private final Random random;
    private Instant now = Instant.parse("2030-01-01T00:00:00Z");

    VirtualTime(Random random) {
        this.random = random;
    }

    Instant now() {
        return now;
    }

    /** For what users and servers do, which outlives a crash. */
    void after(Duration delay, Runnable work) {
        tasks.add(new Task(now.plus(delay), false, work));
    }

    Scheduler daemonScheduler() {
        return new Scheduler() {
            @Override
            public Instant now() {
                return now;
            }

            @Override
            public void after(Duration delay, Runnable work) {
                tasks.add(new Task(delay.isNegative() ? now : now.plus(delay), true, work));
            }
        };
    }

    void dropDaemonTasks() {
        tasks.removeIf(Task::ofDaemon);
    }

    /** A task may call this too: it is then blocked while others run, as a thread in a slow call is. */
    void pass(Duration duration) {
        Instant end = now.plus(duration);
        while (true) {
            Instant next =
                    tasks.stream().map(Task::due).min(Comparator.naturalOrder()).orElse(Instant.MAX);
            if (next.isAfter(end)) {
                now = end.isAfter(now) ? end : now;
                return;
            }
            now = next;
            int[] due = IntStream.range(0, tasks.size())
                    .filter(i -> tasks.get(i).due().equals(next))
                    .toArray();
            tasks.remove(due[random.nextInt(due.length)]).work().run();
        }
    }
}
