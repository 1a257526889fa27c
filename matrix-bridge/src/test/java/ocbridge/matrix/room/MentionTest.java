package ocbridge.matrix.room;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MentionTest {
    private static final UserId BOT = new UserId("@bot:example.org");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@bot:example.org: salut",
                "@bot:example.org salut",
                "@bot salut",
                "bot: salut",
                "Bot: salut",
                "Bot, salut",
                "@Bot salut",
                "L’été (bot) : salut",
                "l’ÉTÉ (bot), salut",
                "@L’été (bot) salut",
                "@[L’été (bot)] salut",
                "[Le Bot](<https://matrix.to/#/@bot:example.org>) salut",
                "[Le \\[Bot\\]](https://matrix.to/#/%40bot%3Aexample.org?via=example.org): salut",
                "bot\u00a0: salut",
                "[Le Bot](https://matrix.to/#/@bot:example.org) salut"
            })
    void aLeadingNameIsAMentionAndIsTakenOff(String body) {
        assertThat(Mention.of(BOT, () -> Optional.of("L’été (bot)"), Json.object(), body))
                .isEqualTo(new Mention(true, "salut"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bot !stop", "Bot:!stop", "Bot\u202f: !stop", "@bot:example.org:!stop"})
    void aCommandMayFollowTheName(String body) {
        assertThat(Mention.of(BOT, Optional::empty, Json.object(), body)).isEqualTo(new Mention(true, "!stop"));
    }

    @Test
    void aPillShowsTheDisplayName() {
        JsonNode content = Json.object()
                .put("formatted_body", "<a href=\"https://matrix.to/#/%40bot%3Aexample.org\">Le Bot</a>: !stop");
        assertThat(Mention.of(BOT, Optional::empty, content, "Le Bot: !stop")).isEqualTo(new Mention(true, "!stop"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bot is slow today",
                "@botanist hello",
                "@bot:elsewhere.org hello",
                "robot: hello",
                "L’été (bot) is slow",
                "bot /etc is wrong",
                "[Bot](<https://matrix.to/#/@botanist:example.org>) hello"
            })
    void aLikeNameIsNot(String body) {
        assertThat(Mention.of(BOT, () -> Optional.of("L’été (bot)"), Json.object(), body))
                .isEqualTo(new Mention(false, body));
    }
}
