package ocbridge.common.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import ocbridge.common.settings.SettingsReader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresTest {
    @ParameterizedTest
    @CsvSource({
        "postgresql://me:p%2Fss@db.example.org/bridge, db.example.org, 5432, p/ss",
        "postgres://me:p@ss@10.0.0.1:6432/bridge?sslmode=require, 10.0.0.1, 6432, p@ss",
        "postgresql://me:12:34@[::1]:80/bridge, [::1], 80, 12:34"
    })
    void readsAUrlAndNeverShowsItsPassword(String url, String host, int port, String password) {
        Postgres postgres =
                Postgres.read(new SettingsReader(Map.of("DATABASE_URL", url))).orElseThrow();

        assertThat(postgres.source().getServerNames()).containsExactly(host);
        assertThat(postgres.source().getPortNumbers()).containsExactly(port);
        assertThat(postgres.source().getPassword()).isEqualTo(password);
        assertThat(postgres.toString()).endsWith("/bridge").doesNotContain(password);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mysql://me:hunter2@host/db",
                "postgresql://me:hunter2@host",
                "postgresql://me:hunter2#1@host/db",
                "jdbc:postgresql://host/db"
            })
    void refusesAnyOtherForm(String url) {
        SettingsReader settings = new SettingsReader(Map.of("DATABASE_URL", url));

        assertThat(Postgres.read(settings)).isEmpty();
        assertThatThrownBy(settings::finish)
                .hasMessageContaining("must look like postgresql://")
                .hasMessageNotContaining("hunter2");
    }
}
