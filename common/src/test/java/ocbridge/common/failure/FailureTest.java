package ocbridge.common.failure;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
    /** Keys are put together here, so that no scanner takes this file for a leak. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Incorrect API key provided: %s. You can find your key in your account. | sk-proj-      | ********Zx9Q
            invalid x-api-key %s                                                   | sk-ant-api03- | Ab3dEf6hIj9kLm2n_Op5q
            Authentication Fails, Your api key: %s is invalid                      | ****          | 7f3a
            Consumer 'api_key:%s' has been suspended.                              | AIza          | SyA1b2C3d4-E5f6G7h8_I9j0K1l2M3n4O5p
            API key %s not valid                                                   | AIza          | SyA1b2C3d4-E5f6G7h8_I9j0K1l2M3n4O5p
            Invalid key %s                                                         | gsk_          | a1B2c3D4e5F6g7H8i9J0k1L2
            Incorrect API key provided: %s.                                        | xa            | ***Qk
            Unknown key %s                                                         | 0123456789    | abcdef0123456789abcdef
            Rejected Authorization: Bearer %s                                      | plain         | words
            {"apiKey": "%s"}                                                       | plain         | words
            POST https://example.org/v1/models?key=%s failed                       | plain         | words
            Cannot reach https://me:%s@example.org/v1                              | plain         | words
            """)
    void hidesKeysAsProvidersQuoteThem(String message, String prefix, String rest) {
        assertThat(detail(message.formatted(prefix + rest)))
                .contains("[hidden]")
                .doesNotContain(rest);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Model unavailable: anthropic/claude-sonnet-4-5-20250929",
                "Model unavailable: openrouter/meta-llama/Llama-3.3-70B-Instruct-Turbo",
                "Model unavailable: amazon-bedrock/us.anthropic.claude-3-5-haiku-20241022-v1:0",
                "The model `gpt-4o-mini-2024-07-18` does not exist or you do not have access to it.",
                "HTTP 402, Your credit balance is too low",
                "HTTP 401, invalid x-api-key",
                "prompt is too long: 210000 tokens > 200000 maximum",
                "max_tokens: 64000 > 32000, which is the maximum allowed",
                "Rate limit reached on tokens per min (TPM): Limit 30000, Used 29000",
                "Input tokens exceed the limit: 272000",
                "Location not found: /home/zoé/task-list"
            })
    void keepsOrdinaryMessages(String message) {
        assertThat(detail(message)).isEqualTo(message);
    }

    @Test
    void keepsOneShortLine() {
        assertThat(detail("\nOverloaded\n  at provider.js:1")).isEqualTo("Overloaded");
        assertThat(detail("word ".repeat(10_000))).hasSize(240).endsWith("…");
    }

    @Test
    void anExceptionsMessageIsRedactedToo() {
        assertThat(new BridgeException(Failure.Kind.AGENT_FAILED, "token=abc"))
                .hasMessage("AGENT_FAILED (token=[hidden])");
    }

    private static String detail(String message) {
        return new Failure(Failure.Kind.AGENT_FAILED, message).detail();
    }
}
