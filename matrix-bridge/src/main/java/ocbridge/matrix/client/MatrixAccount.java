package ocbridge.matrix.client;

import java.nio.file.Path;
import ocbridge.common.settings.Secret;
import ocbridge.common.storage.Postgres;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * How the bot logs in: at least one of the password and the token is set.
 *
 * @param folder holds the device's login, its store and its recovery key
 * @param postgres if set, holds those in the folder's place
 */
public record MatrixAccount(
        HttpUrl homeserver,
        UserId user,
        @Nullable Secret password,
        @Nullable Secret accessToken,
        Path folder,
        @Nullable Postgres postgres) {
    public MatrixAccount(
            HttpUrl homeserver, UserId user, @Nullable Secret password, @Nullable Secret accessToken, Path folder) {
        this(homeserver, user, password, accessToken, folder, null);
    }
}
