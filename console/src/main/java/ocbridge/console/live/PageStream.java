package ocbridge.console.live;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.console.Refusal;
import org.jspecify.annotations.Nullable;

/** Keeps one open page up to date. Changes that come in a burst, or while the reader is behind, become one patch. */
final class PageStream {
    private static final Duration SHORTEST_GAP = Duration.ofMillis(80);
    private static final Duration LONGEST_GAP = Duration.ofSeconds(3);
    /** The gap is this many times the last rendering, so a slow page does not take a whole core. */
    private static final int GAP_PER_WORK = 3;
    /** Shorter than a proxy's or Jetty's idle timeout. The page takes two missed ones for a dead daemon. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);

    private final LivePage page;
    private final Patches patches;
    private final EventWriter writer;
    private final Scheduler scheduler;

    /** Whether a rendering is scheduled or under way, or the gap after one lasts. */
    private boolean working;

    private boolean stale;
    private @Nullable Instant expiry;

    PageStream(LivePage page, String shownVersion, EventWriter writer, Scheduler scheduler) {
        this.page = page;
        this.writer = writer;
        this.scheduler = scheduler;
        patches = new Patches(shownVersion);
    }

    void start() {
        beat();
        wake();
    }

    LivePage page() {
        return page;
    }

    synchronized void wake() {
        stale = true;
        if (!working) {
            working = true;
            scheduler.execute(this::work);
        }
    }

    void end() {
        writer.end();
    }

    /** Tells the page that the daemon is well, and that it may come back. */
    void displace() {
        writer.send("displaced", "");
        end();
    }

    private void beat() {
        if (!writer.hasEnded()) {
            if (writer.isIdle()) {
                writer.send("heartbeat", "");
            }
            scheduler.deadline(HEARTBEAT, this::beat);
        }
    }

    private void work() {
        if (writer.hasEnded() || !takeChange()) {
            return;
        }
        Instant start = scheduler.now();
        try {
            Rendering rendering = page.render();
            patches.next(rendering).ifPresent(patch -> writer.send("patch", patch));
            if (rendering.expiresIn() != null) {
                wakeWithin(rendering.expiresIn());
            }
        } catch (Refusal | BridgeException e) {
            // The page connects again, and that response names the cause.
            end();
        } catch (RuntimeException | Error e) {
            end();
            throw e;
        }
        Duration rest = Collections.min(List.of(scheduler.since(start).multipliedBy(GAP_PER_WORK), LONGEST_GAP));
        writer.whenIdle(() -> scheduler.after(Collections.max(List.of(rest, SHORTEST_GAP)), this::work));
    }

    private synchronized boolean takeChange() {
        working = stale;
        stale = false;
        return working;
    }

    private synchronized void wakeWithin(Duration delay) {
        Instant due = scheduler.now().plus(delay);
        if (expiry == null || due.isBefore(expiry)) {
            expiry = due;
            scheduler.after(delay, () -> expire(due));
        }
    }

    private synchronized void expire(Instant due) {
        if (due.equals(expiry)) {
            expiry = null;
            wake();
        }
    }
}
