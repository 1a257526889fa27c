package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import ocbridge.e2e.turtle.Turtle;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OpenccLongTurnIT {
    @Test
    void aTurnOutlastsTheLongestSilenceThatCraftOsAllows() {
        String prompt = "@sleep 90 " + unique("slow");

        Turtle.Screen screen =
                Turtle.connectedTo(RIG, Shared.daemon()).typeSlow(Duration.ofSeconds(90), "opencc " + prompt);

        assertThat(screen.unwrapped()).contains("echo: " + prompt);
        assertThat(MODEL.runsOf(prompt)).hasSize(1);
    }
}
