package ocbridge.e2e;

import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.Test;

class LargePromptsIT {
    private static final int FILE_BYTES = 4_990_000;

    @Test
    void theLargestPromptFitsTheHeapAndALargerOneIsRefusedAtOnce() throws IOException {
        Path project = RIG.folder("large");
        for (int n = 0; n < 10; n++) {
            Files.writeString(project.resolve(n + ".log"), "a".repeat(FILE_BYTES));
        }
        try (Daemon daemon = Shared.newDaemon()
                .set("OPENCODE_WORKSPACE", project)
                .set("JAVA_OPTS", "-Xmx256m -XX:TieredStopAtLevel=1")
                .serve()) {
            Http admin = daemon.admin().with("Content-Type", "application/x-www-form-urlencoded");
            String page = admin.send("POST", "/ui/sessions", "")
                    .headers()
                    .firstValue("Location")
                    .orElseThrow();

            Http.Response refused = admin.send("POST", "/ui" + page + "/prompt", promptWithFiles(10));
            assertThat(refused.status()).isEqualTo(413);
            assertThat(refused.field("message")).contains("15 MB");
            assertThat(admin.get("/api" + page).ok().path("turns")).isEmpty();

            assertThat(admin.send("POST", "/ui" + page + "/prompt", promptWithFiles(3))
                            .status())
                    .isEqualTo(202);
            JsonNode turn = Wait.until(
                    "the turn to end",
                    () -> admin.get("/api" + page).ok().at("/turns/0"),
                    found -> found.hasNonNull("endedAt"));
            assertThat(turn.path("state").asText()).isEqualTo("done");
            assertThat(admin.get(page).status()).isEqualTo(200);
            assertThat(daemon.log()).doesNotContain("OutOfMemoryError");
        }
    }

    private static String promptWithFiles(int count) {
        return "key=" + unique("key") + "&prompt=read"
                + IntStream.range(0, count).mapToObj(n -> "+@" + n + ".log").collect(Collectors.joining());
    }
}
