package ocbridge.console.live;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.BooleanSupplier;
import ocbridge.common.agent.SessionId;
import ocbridge.console.Refusal;

/** Ends a stream whose login has expired, or was signed out while the stream opened. An idle page is not checked. */
final class GuardedPage implements LivePage {
    private static final Duration CHECK_INTERVAL = Duration.ofMinutes(1);

    private final LivePage page;
    private final BooleanSupplier hasAccess;
    private final InstantSource clock;
    private Instant nextCheck = Instant.MIN;

    GuardedPage(LivePage page, BooleanSupplier hasAccess, InstantSource clock) {
        this.page = page;
        this.hasAccess = hasAccess;
        this.clock = clock;
    }

    @Override
    public Rendering render() {
        Instant now = clock.instant();
        if (!now.isBefore(nextCheck)) {
            if (!hasAccess.getAsBoolean()) {
                throw new Refusal(401, "Sign in again.", "Reconnectez-vous.");
            }
            nextCheck = now.plus(CHECK_INTERVAL);
        }
        return page.render();
    }

    @Override
    public boolean shows(SessionId session) {
        return page.shows(session);
    }
}
