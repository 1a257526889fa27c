package ocbridge.matrix;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ocbridge.common.actor.Roles;
import ocbridge.common.phrase.Language;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.storage.Postgres;
import ocbridge.common.turn.WhenBusy;
import ocbridge.matrix.client.MatrixAccount;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import ocbridge.matrix.outbox.SendBudget;
import ocbridge.matrix.speech.TranscriptionSettings;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

public record MatrixSettings(
        MatrixAccount account,
        Set<UserId> allowed,
        Set<UserId> members,
        @Nullable RoomId adminRoom,
        DevicePolicy devicePolicy,
        WhenBusy whenBusy,
        int maxChunk,
        Duration attachmentWait,
        boolean reactionApprovals,
        SendBudget.Limit rateLimit,
        Language language,
        @Nullable TranscriptionSettings transcription) {

    public enum DevicePolicy {
        SIGNED,
        ANY
    }

    private static final String HOMESERVER = "MATRIX_HOMESERVER_URL";
    private static final Pattern SERVER_NAME = Pattern.compile("[\\w.-]+\\.\\p{Alpha}[\\w-]*");
    private static final Pattern USER_ID = Pattern.compile("@[!-9;-~&&[^*]]+:[\\w.:\\[\\]-]+");

    /** Empty if Matrix is off. */
    public static Optional<MatrixSettings> read(SettingsReader settings, Path folder, @Nullable Postgres postgres) {
        return homeserver(settings).map(homeserver -> {
            UserId bot = userId(settings, "BOT_MXID", settings.required("BOT_MXID", "give the bot's full Matrix id"));
            Secret password = settings.secret("MATRIX_PASSWORD").orElse(null);
            Secret token = settings.headerSecret("MATRIX_ACCESS_TOKEN").orElse(null);
            if (password == null && token == null) {
                settings.reject("MATRIX_PASSWORD", "or MATRIX_ACCESS_TOKEN must be set for the bot to log in");
            }
            return new MatrixSettings(
                    new MatrixAccount(homeserver, bot, password, token, folder, postgres),
                    allowed(settings, bot),
                    settings.list("MEMBER_MXID").stream()
                            .map(id -> userId(settings, "MEMBER_MXID", id))
                            .filter(user -> !user.equals(bot))
                            .collect(Collectors.toUnmodifiableSet()),
                    adminRoom(settings).orElse(null),
                    settings.choice("MATRIX_DEVICE_POLICY", DevicePolicy.SIGNED),
                    settings.choice("BUSY_POLICY", WhenBusy.REJECT),
                    settings.integer("MAX_CHUNK", 8000, 200, 60_000),
                    settings.millis("ATTACHMENT_WAIT_MS", 15_000, 0),
                    settings.flag("MATRIX_REACTION_APPROVALS", false),
                    settings.choice("MATRIX_RATE_LIMIT", SendBudget.Limit.SYNAPSE),
                    settings.choice("BRIDGE_LANG", Language.EN),
                    TranscriptionSettings.read(settings).orElse(null));
        });
    }

    /** Whether the bot reads what that user writes. */
    public boolean hears(UserId user) {
        return allowed.contains(user) || members.contains(user);
    }

    public Roles roles() {
        return new Roles(
                allowed.stream().map(UserId::value).collect(Collectors.toSet()),
                members.stream().map(UserId::value).collect(Collectors.toSet()));
    }

    /** A server name, as in a Matrix id, stands for its HTTPS address. */
    private static Optional<HttpUrl> homeserver(SettingsReader settings) {
        return settings.text(HOMESERVER)
                .filter(SERVER_NAME.asMatchPredicate())
                .map(name -> HttpUrl.parse("https://" + name))
                .or(() -> settings.url(HOMESERVER));
    }

    private static Set<UserId> allowed(SettingsReader settings, UserId bot) {
        Set<UserId> allowed = settings.list("ALLOWED_MXID").stream()
                .map(id -> userId(settings, "ALLOWED_MXID", id))
                .collect(Collectors.toUnmodifiableSet());
        if (allowed.isEmpty()) {
            settings.reject("ALLOWED_MXID", "is not set: list the Matrix ids that may use the agent, with commas");
        } else if (allowed.equals(Set.of(bot))) {
            settings.reject("ALLOWED_MXID", "holds only the bot, which ignores itself: give it an account of its own");
        }
        return allowed.stream().filter(user -> !user.equals(bot)).collect(Collectors.toUnmodifiableSet());
    }

    private static Optional<RoomId> adminRoom(SettingsReader settings) {
        return settings.text("MATRIX_ADMIN_ROOM").map(id -> {
            if (!id.matches("![!-~]{1,254}")) {
                settings.reject(
                        "MATRIX_ADMIN_ROOM", "must be a room's id, such as !abc:example.org, not \"%s\"".formatted(id));
            }
            return new RoomId(id);
        });
    }

    public static boolean isUserId(String text) {
        return USER_ID.matcher(text).matches();
    }

    private static UserId userId(SettingsReader settings, String name, String value) {
        if (!value.isEmpty() && !isUserId(value)) {
            settings.reject(name, "must look like @name:example.org, not \"%s\"".formatted(value));
        }
        return new UserId(value);
    }
}
