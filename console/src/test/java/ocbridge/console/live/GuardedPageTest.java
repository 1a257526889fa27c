package ocbridge.console.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import ocbridge.console.Refusal;
import org.junit.jupiter.api.Test;

class GuardedPageTest {
    private static final Rendering SHOWN = new Rendering(List.of(Fragment.of("live", "<p id=\"text\"></p>")), null);

    private boolean signedIn = true;
    private Instant now = Instant.EPOCH;
    private final GuardedPage page = new GuardedPage(() -> SHOWN, () -> signedIn, () -> now);

    @Test
    void aLoginThatEndedWhileTheStreamOpenedIsShownNothing() {
        signedIn = false;

        assertThatThrownBy(page::render).isInstanceOf(Refusal.class);
    }

    @Test
    void aLoginThatExpiresIsShownNothingAMinuteLater() {
        assertThat(page.render()).isEqualTo(SHOWN);
        now = now.plusSeconds(60);
        assertThat(page.render()).isEqualTo(SHOWN);

        signedIn = false;
        now = now.plusSeconds(60);

        assertThatThrownBy(page::render).isInstanceOf(Refusal.class);
    }
}
