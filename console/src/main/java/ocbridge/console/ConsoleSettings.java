package ocbridge.console;

import java.util.Optional;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SettingsReader;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** @param token null if it is to be generated into {@code DATA_DIR} */
public record ConsoleSettings(
        String host,
        int port,
        @Nullable Secret token,
        @Nullable HttpUrl publicUrl,
        boolean terminal) {
    public static ConsoleSettings read(SettingsReader settings) {
        Secret token = settings.headerSecret("ADMIN_TOKEN").orElse(null);
        if (token != null && settings.secret("PROXY_TOKEN").equals(Optional.of(token))) {
            settings.reject("ADMIN_TOKEN", "must differ from PROXY_TOKEN, which any player can read on a turtle");
        }
        HttpUrl publicUrl = settings.url("ADMIN_PUBLIC_URL").orElse(null);
        if (publicUrl != null && !publicUrl.encodedPath().equals("/")) {
            settings.reject("ADMIN_PUBLIC_URL", "must have no path: give the console a host name or a port of its own");
        }
        return new ConsoleSettings(
                settings.text("ADMIN_HOST").orElse("127.0.0.1"),
                settings.port("ADMIN_PORT", 8788),
                token,
                publicUrl,
                settings.flag("CONSOLE_TERMINAL", true));
    }
}
