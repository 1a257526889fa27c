package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class OpenCodeV1FaultsIT extends OpenCodeFaults {
    OpenCodeV1FaultsIT() {
        super(OpenCodeRelease.V1);
    }

    @Test
    void anAnswerThatWasCutShortSaysSo() {
        Chat chat = Shared.RoomKind.PLAIN.openWith(bot);

        assertThat(chat.provokeNotice("@length")).contains("cut short");
        assertThat(chat.answers()).containsExactly("half an answ");
        assertThat(TurtleClient.of(daemon).ask("@length").field("reply"))
                .isEqualTo("half an answ\n\n(The answer was cut short.)");
    }
}
