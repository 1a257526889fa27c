package ocbridge.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Test;

class ActorsIT {
    @Test
    void theCommandLineAndTheConsoleShowWhoPromptedAndWhoDecided() {
        Chat chat = Shared.RoomKind.PLAIN.open();
        String user = chat.user().account().id();
        Http admin = Shared.daemon().admin();
        chat.ask("@bash echo one");
        chat.ask("!allow");
        String id = admin.get("/api/sessions?search=" + URLEncoder.encode(chat.room(), UTF_8))
                .ok()
                .at("/0/id")
                .asText();
        admin.with("Content-Type", "application/x-www-form-urlencoded")
                .send("POST", "/ui/sessions/" + id + "/prompt", "prompt=two&key=" + unique("key"));
        chat.awaitAnswers(3);

        JsonNode details =
                Json.parse(Shared.daemon().run("sessions", "show", id, "--json").output());
        assertThat(details.path("turns").findValuesAsText("promptedBy")).containsExactly("admin", user);
        assertThat(details.path("decisions").findValuesAsText("decidedBy")).containsExactly(user);
        assertThat(Shared.daemon().run("sessions", "show", id).output())
                .contains("PROMPTED BY", "DECIDED BY")
                .containsPattern("#\\d+ +permission +allowed .* " + user);
        assertThat(admin.get("/sessions/" + id).body())
                .contains(">" + user + "</p>", ">admin</p>", "allowed, by " + user);
    }

    @Test
    void aTurtlesPromptIsRecordedUnderItsToken() {
        String session = TurtleClient.of(Shared.daemon()).ask("hello").field("sessionId");
        Http admin = Shared.daemon().admin();
        String id =
                admin.get("/api/sessions?search=" + session).ok().at("/0/id").asText();

        assertThat(admin.get("/api/sessions/" + id)
                        .ok()
                        .at("/turns/0/promptedBy")
                        .asText())
                .isEqualTo("token PROXY_TOKEN");
    }
}
