package ocbridge.common.agent.opencode;

import static java.nio.charset.StandardCharsets.UTF_8;

import ocbridge.common.settings.Secret;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** @param authorization the whole header value, if the server wants one */
public record Endpoint(HttpUrl url, @Nullable Secret authorization) {
    public static Secret basic(String user, Secret password) {
        return new Secret(Credentials.basic(user, password.value(), UTF_8));
    }
}
