package ocbridge.daemon.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import ocbridge.common.conversation.SessionTable;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.text.Json;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.environment.EnvFile;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** The command line's way to the data: through the daemon if one runs, since only one process may open H2. */
final class Admin {
    private final DataFolder data;
    private final @Nullable Secret configuredToken;

    /** Reads these two settings alone, so that a mistake in another does not stand in the way. */
    Admin(Map<String, String> environment) {
        SettingsReader settings = new SettingsReader(EnvFile.load(environment));
        data = DataFolder.read(settings);
        configuredToken = settings.headerSecret("ADMIN_TOKEN").orElse(null);
        settings.finish();
    }

    List<SessionTable.Entry> sessions() {
        if (!data.hasDatabase()) {
            return List.of();
        }
        return offline(database -> new SessionTable(database).entries())
                .orElseGet(() -> List.of(Json.read(get("api/sessions"), SessionTable.Entry[].class)));
    }

    /** Empty if a daemon holds the folder. */
    private <T> Optional<T> offline(Function<Database, T> work) {
        return data.tryLock().map(lock -> {
            try (lock;
                    Database database = DatabaseFile.open(data.path())) {
                return work.apply(database);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private String get(String path) {
        String notAnswering =
                "An ocbridge holds DATA_DIR but does not answer on its admin port. It may be starting: try again.";
        HttpUrl url = data.adminUrl().orElseThrow(() -> new SetupException(notAnswering));
        Secret token = configuredToken == null ? data.adminToken() : configuredToken;
        Request request = new Request.Builder()
                .url(url + path)
                .header("Authorization", "Bearer " + token.value())
                .build();
        try (Response response = new OkHttpClient().newCall(request).execute()) {
            if (response.code() == 401) {
                throw new SetupException(
                        "The running daemon has another ADMIN_TOKEN. Use the one that it was started with.");
            }
            if (!response.isSuccessful()) {
                throw new SetupException(
                        "The running daemon answered HTTP %d. See its log.".formatted(response.code()));
            }
            return response.body().string();
        } catch (IOException e) {
            throw new SetupException(notAnswering, e);
        }
    }
}
