package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Test;

/** What the model writes reaches a room and a turtle whole, less its reasoning. */
class TextAsWrittenIT {
    private static final String PROMPT = ScriptedModel.saying("""
            <think>
            pondering
            </think>

            **Voilà** pkg/__init__.py et [la boucle](a.py:12)

            [ERROR]: timeout

            - [x] fait

            | commande | rôle |
            |---|---|
            | `ps aux | grep java` | chercher |
            """);

    @Test
    void anEncryptedRoomGetsEveryCharacterAndNoReasoning() {
        Chat chat = RoomKind.ENCRYPTED.open();

        assertThat(chat.ask(PROMPT)).startsWith("**Voilà**");

        assertThat(chat.fromBot())
                .noneMatch(event -> event.content().toString().contains("pondering"))
                .anySatisfy(event -> assertThat(
                                event.content().path("formatted_body").asText())
                        .contains(
                                "<strong>Voilà</strong> pkg/__init__.py et la boucle (<code>a.py:12</code>)",
                                "[ERROR]: timeout",
                                "<li>☑ fait</li>",
                                "<td><code>ps aux | grep java</code></td><td>chercher</td>"));
    }

    @Test
    void soDoesATurtle() {
        String reply = TurtleClient.of(Shared.daemon())
                .ask(Json.object().put("prompt", PROMPT).put("charset", "latin1"))
                .field("reply");

        assertThat(reply)
                .startsWith("Voilà pkg/__init__.py et la boucle (a.py:12)")
                .contains("[ERROR]: timeout", "- [x] fait", "ps aux | grep java| chercher");
    }
}
