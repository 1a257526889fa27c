package ocbridge.matrix.trixnity;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JsonFieldsTest {
    @Test
    void nestingThatWouldOverflowTheStackIsCutAndTheRestIsKept() {
        String text = "\"\\\"" + "[".repeat(100) + "\\\\\"";
        String json = "{\"text\":%s,\"deep\":%s,\"after\":1}";

        assertThat(JsonFieldsKt.parseObject(json.formatted(text, "[".repeat(30_000) + "]".repeat(30_000))))
                .hasToString(json.formatted(text, "[".repeat(63) + "null" + "]".repeat(63)));
    }
}
