package ocbridge.e2e.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;

/** A real homeserver named {@code localhost}, with open registration and no federation. */
public final class Synapse extends Server {
    /** The rate limits on sending, joining and inviting. Registering and logging in are never limited. */
    public enum Limits {
        OFF,
        DEFAULT
    }

    private static final String UNLIMITED = "{per_second: 10000, burst_count: 10000}";
    private static final String CONFIG = """
            server_name: localhost
            listeners:
              - {type: http, port: %d, bind_addresses: [127.0.0.1], resources: [{names: [client]}]}
            database: {name: sqlite3, args: {database: synapse.db}}
            media_store_path: media
            signing_key_path: signing.key
            macaroon_secret_key: throwaway
            form_secret: throwaway
            report_stats: false
            federation_domain_whitelist: []
            trusted_key_servers: []
            presence: {enabled: false}
            enable_registration: true
            enable_registration_without_verification: true
            bcrypt_rounds: 4
            rc_registration: UNLIMITED
            rc_login: {account: UNLIMITED, address: UNLIMITED, failed_attempts: UNLIMITED}
            """;
    private static final String NO_LIMITS = """
            rc_message: UNLIMITED
            rc_room_creation: UNLIMITED
            rc_joins: {local: UNLIMITED}
            rc_joins_per_room: UNLIMITED
            rc_invites: {per_issuer: UNLIMITED, per_room: UNLIMITED, per_user: UNLIMITED}
            """;

    private final Path folder;
    private final AtomicInteger accounts = new AtomicInteger();

    private Synapse(Rig rig) {
        super(rig);
        folder = rig.folder("synapse");
    }

    public static Synapse start(Rig rig, Limits limits) {
        Synapse synapse = new Synapse(rig);
        Unchecked.run(() -> synapse.configure(limits));
        synapse.start();
        return synapse;
    }

    /** A new account with no device yet. A number keeps its name apart from the others. */
    public Account register(String name) {
        String username = name + accounts.incrementAndGet();
        String password = "password-of-" + username;
        ObjectNode request = Json.object()
                .put("username", username)
                .put("password", password)
                .put("inhibit_login", true);
        request.putObject("auth").put("type", "m.login.dummy");
        JsonNode created =
                new Http(url()).post("/_matrix/client/v3/register", request).ok();
        return new Account(url(), created.path("user_id").asText(), password);
    }

    private void configure(Limits limits) throws IOException {
        String config = CONFIG.formatted(port) + (limits == Limits.OFF ? NO_LIMITS : "");
        Files.writeString(folder.resolve("homeserver.yaml"), config.replace("UNLIMITED", UNLIMITED));
        // Having Synapse generate the key would cost a whole start.
        byte[] seed = new byte[32];
        new SecureRandom().nextBytes(seed);
        Files.writeString(
                folder.resolve("signing.key"),
                "ed25519 rig " + Base64.getEncoder().withoutPadding().encodeToString(seed));
    }

    @Override
    ProcessBuilder command() {
        String program = Installed.tool("bin/synapse").toString();
        return rig.command(folder, Map.of(), List.of(program, "--config-path", "homeserver.yaml"));
    }

    @Override
    boolean isReady() {
        return new Http(url()).answers("/_matrix/client/versions");
    }
}
