package ocbridge.common.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import ocbridge.common.ManualScheduler;
import org.junit.jupiter.api.Test;

class KeyedExecutorTest {
    private final ManualScheduler scheduler = new ManualScheduler();
    private final KeyedExecutor<String> lanes = new KeyedExecutor<>(scheduler);
    private final List<String> ran = new ArrayList<>();

    @Test
    void aBusyLaneKeepsOnlyItsLatestJobAndHoldsUpNoOther() {
        List.of("a1", "a2", "a3", "b1").forEach(job -> lanes.run(job.substring(0, 1), () -> ran.add(job)));
        scheduler.runAll();
        assertThat(ran).containsExactly("a1", "b1", "a3");
    }

    @Test
    void theFallbackRunsOnlyWhenTheLaneWasTaken() {
        lanes.run("a", () -> ran.add("first"), () -> ran.add("first fallback"));
        lanes.run("a", () -> ran.add("second"), () -> ran.add("second fallback"));
        scheduler.runAll();
        assertThat(ran).containsExactly("first", "second fallback");
    }

    @Test
    void aJobThatThrowsFreesItsLane() {
        lanes.run("a", () -> {
            throw new IllegalStateException("failed");
        });
        assertThatThrownBy(scheduler::runAll).hasMessage("failed");
        lanes.run("a", () -> ran.add("next"));
        scheduler.runAll();
        assertThat(ran).containsExactly("next");
    }
}
