package ocbridge.e2e.bench;

import java.time.Duration;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;

/** Starting, and doing nothing. */
record Rest(Lab lab) {
    private static final int STARTS = 5;
    private static final Duration SETTLING = Duration.ofSeconds(20);
    private static final Duration WATCHED = Duration.ofSeconds(60);

    void run() {
        try (FakeOpenCode openCode = new FakeOpenCode()) {
            Daemon daemon = lab.daemon(openCode.url()).serve();
            Chat.open(new PlainUser(lab.user), NewRoom.plain("idle"), lab.bot).ask("hello");
            Unchecked.run(() -> Thread.sleep(SETTLING.toMillis()));
            Footprint before = Footprint.of(daemon);
            long calls = openCode.calls.get();
            Unchecked.run(() -> Thread.sleep(WATCHED.toMillis()));
            Footprint after = Footprint.of(daemon);
            Lab.report(
                    "idle for %d s: %d calls to OpenCode, %.2f%% of a core; %s",
                    WATCHED.toSeconds(),
                    openCode.calls.get() - calls,
                    100.0 * after.cpuMillisSince(before) / WATCHED.toMillis(),
                    after);

            Samples serving = new Samples();
            Samples syncing = new Samples();
            for (int i = 0; i < STARTS; i++) {
                daemon.terminate();
                double untilServing = Samples.time(daemon::start);
                serving.add(untilServing);
                syncing.add(untilServing
                        + Samples.time(() ->
                                Wait.until("readiness", () -> daemon.admin().answers("/ready"))));
            }
            Lab.report("start until /health: %s; until Matrix syncs: %s", serving, syncing);
        }
    }
}
