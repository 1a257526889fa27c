package ocbridge.proxy;

import java.time.Duration;
import java.util.Optional;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SettingsReader;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** @param mcpPort null unless agents may drive turtles */
public record ProxySettings(
        String host,
        int port,
        Secret token,
        int maxPromptChars,
        int maxReplyChars,
        int maxBodyBytes,
        Duration requestTimeout,
        int promptsPerMinute,
        int turnsAtOnce,
        TurtleTools tools,
        @Nullable HttpUrl publicUrl,
        @Nullable Integer mcpPort) {

    /** Empty if the proxy is switched off. */
    public static Optional<ProxySettings> read(SettingsReader settings) {
        if (!settings.flag("PROXY_ENABLED", true)) {
            return Optional.empty();
        }
        Optional<Secret> token = settings.headerSecret("PROXY_TOKEN");
        if (token.isEmpty()) {
            settings.reject(
                    "PROXY_TOKEN",
                    "is not set: choose a long random one that starts with a letter, or set PROXY_ENABLED=false");
        }
        return Optional.of(new ProxySettings(
                settings.text("PROXY_HOST").orElse("0.0.0.0"),
                settings.port("PROXY_PORT", 8787),
                token.orElse(new Secret("")),
                settings.integer("MAX_PROMPT_CHARS", 8192, 1, 10_000_000),
                settings.integer("MAX_REPLY_CHARS", 4096, 1, 10_000_000),
                settings.integer("MAX_BODY_BYTES", 65_536, 64, 64_000_000),
                settings.millis("REQUEST_TIMEOUT_MS", 60_000, 1),
                settings.integer("TURTLE_PROMPTS_PER_MINUTE", 600, 1, 1_000_000),
                settings.integer("TURTLE_TURNS_AT_ONCE", 64, 1, 1_000_000),
                TurtleTools.read(settings),
                settings.url("PROXY_PUBLIC_URL").orElse(null),
                settings.flag("TURTLE_ACTIONS", false)
                        ? Integer.valueOf(settings.integer("TURTLE_MCP_PORT", 8789, 1, 65_535))
                        : null));
    }
}
