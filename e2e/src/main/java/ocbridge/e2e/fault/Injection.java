package ocbridge.e2e.fault;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Predicate;
import ocbridge.e2e.rig.Wait;

/** A fault in force. Closing it lifts the fault. */
public final class Injection implements AutoCloseable {
    private final Predicate<Request> target;
    private final Fault fault;
    private final int times;
    private final List<Instant> hits = new CopyOnWriteArrayList<>();
    private final CountDownLatch lifted = new CountDownLatch(1);

    Injection(Predicate<Request> target, Fault fault, int times) {
        this.target = target;
        this.fault = fault;
        this.times = times;
    }

    /** When each request met the fault. */
    public List<Instant> hits() {
        return List.copyOf(hits);
    }

    public void awaitHits(int count) {
        Wait.until(count + " requests to meet " + fault, hits::size, seen -> seen >= count);
    }

    Fault fault() {
        return fault;
    }

    synchronized boolean claim(Request request) {
        return lifted.getCount() > 0 && hits.size() < times && target.test(request) && hits.add(Instant.now());
    }

    void awaitLifted() throws InterruptedException {
        lifted.await();
    }

    @Override
    public void close() {
        lifted.countDown();
    }
}
