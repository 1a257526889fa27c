package ocbridge.console.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ocbridge.console.ComponentHealth;
import ocbridge.console.ComponentHealth.Level;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadinessTest {
    @ParameterizedTest
    @CsvSource({"DOWN, UP, DOWN, true", "DOWN, DOWN, OFF, true", "UP, DOWN, DOWN, false"})
    void oneDefaultThatIsNotDownIsEnoughAndNoOtherBackendCounts(Level other, Level first, Level second, boolean ready) {
        ComponentHealth working = part(Level.UP);
        List<Health.BackendHealth> backends = List.of(
                new Health.BackendHealth(part(other), false),
                new Health.BackendHealth(part(first), true),
                new Health.BackendHealth(part(second), true));

        assertThat(new Health.Report(backends, working, working, working, 0, List.of()).ready())
                .isEqualTo(ready);
    }

    private static ComponentHealth part(Level level) {
        return new ComponentHealth("part", level, "", "");
    }
}
