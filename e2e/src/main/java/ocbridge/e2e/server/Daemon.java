package ocbridge.e2e.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.rig.Wait;
import org.jspecify.annotations.Nullable;

/**
 * The packaged daemon, run through {@code ./ocbridge} in a folder of its own. Settings are given first, and hold from
 * the next start.
 */
public final class Daemon extends Server {
    public static final String PROXY_TOKEN = "occ_testTokenOfTheTurtles0123456789";

    private static volatile @Nullable Path classArchive;

    private final Path folder;
    private final int adminPort = Ports.free();
    private final Map<String, String> environment = new HashMap<>();
    private Path launcher = Installed.inProject("ocbridge");
    private String subcommand = "serve";
    private @Nullable HttpsProxy httpsProxy;

    private Daemon(Rig rig) {
        super(rig);
        folder = rig.folder("daemon");
        environment.put("ENV_FILE", envFile().toString());
        environment.put("DATA_DIR", dataDir().toString());
        // Tests start many daemons, none of which lives long enough to gain from the optimising compiler.
        environment.put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        environment.put("PROXY_HOST", "127.0.0.1");
        environment.put("PROXY_PORT", String.valueOf(port));
        environment.put("PROXY_TOKEN", PROXY_TOKEN);
        environment.put("ADMIN_PORT", String.valueOf(adminPort));
        if (Boolean.getBoolean("ocbridge.https")) {
            behindHttps();
        }
    }

    /** From now on, this repository's jar starts from that class-data archive. */
    public static void useClassArchive(Path archive) {
        classArchive = archive;
    }

    /** A daemon for an OpenCode that is already there. */
    public static Daemon using(Rig rig, OpenCodeServer openCode) {
        return using(rig, openCode.url());
    }

    public static Daemon using(Rig rig, String openCodeUrl) {
        Daemon daemon = new Daemon(rig);
        // Only `up` accepts an ENV_FILE that does not exist.
        Unchecked.run(() -> Files.createFile(daemon.envFile()));
        return daemon.set("OPENCODE_BASE_URL", openCodeUrl).set("OPENCODE_SERVER_PASSWORD", OpenCodeServer.PASSWORD);
    }

    /** A daemon that runs its own OpenCode, as the user who has this home. */
    public static Daemon managing(Rig rig, OpenCodeHome home) {
        Daemon daemon = new Daemon(rig);
        daemon.environment.putAll(home.environment());
        return daemon;
    }

    /** A daemon whose only backend in use is this user's ACP agent, at work in that folder. */
    public static Daemon driving(Rig rig, AcpHome home, Path workspace) {
        Daemon daemon = new Daemon(rig);
        Unchecked.run(() -> Files.createFile(daemon.envFile()));
        return daemon.withBackend(home)
                .set("DEFAULT_BACKEND", home.program().backend())
                .set("OPENCODE_WORKSPACE", workspace);
    }

    /** Adds this user's ACP agent to the backends, and runs as that user. */
    public Daemon withBackend(AcpHome home) {
        String name = home.program().backend();
        String prefix = "BACKEND_" + name.toUpperCase(Locale.ROOT);
        environment.putAll(home.environment());
        environment.merge("BACKENDS", name, (others, added) -> others + "," + added);
        return set(prefix + "_COMMAND", home.command())
                .set(prefix + "_ENV", String.join(",", home.variables().keySet()));
    }

    public Daemon withMatrix(Account bot, Account... allowed) {
        return set("MATRIX_HOMESERVER_URL", bot.homeserverUrl())
                .set("MATRIX_RATE_LIMIT", "off")
                .set("BOT_MXID", bot.id())
                .set("MATRIX_PASSWORD", bot.password())
                .set("ALLOWED_MXID", Arrays.stream(allowed).map(Account::id).collect(Collectors.joining(",")));
    }

    public Daemon withTurtleActions() {
        return set("TURTLE_ACTIONS", "on").set("TURTLE_MCP_PORT", Ports.free());
    }

    /** Puts nginx before the console, until the rig closes. */
    public Daemon behindHttps() {
        if (httpsProxy == null) {
            httpsProxy = new HttpsProxy(rig, adminUrl());
            httpsProxy.start();
        }
        return set("ADMIN_PUBLIC_URL", httpsProxy.httpsUrl());
    }

    /** Runs another copy of ocbridge than this repository's. */
    public Daemon launchedBy(Path otherLauncher) {
        launcher = otherLauncher;
        return this;
    }

    public Daemon set(String setting, Object value) {
        environment.put(setting, value.toString());
        return this;
    }

    public Daemon unset(String setting) {
        environment.remove(setting);
        return this;
    }

    public Daemon serve() {
        return startAs("serve");
    }

    public Daemon up() {
        return startAs("up");
    }

    /** Another daemon with these settings, and a folder and ports of its own. Not yet started. */
    public Daemon twin() {
        Daemon twin = new Daemon(rig);
        Unchecked.run(() -> Files.createFile(twin.envFile()));
        environment.forEach(twin.environment::putIfAbsent);
        return twin;
    }

    /** Starts it beside an active daemon. */
    public Daemon standBy() {
        launch();
        Wait.until(
                "the standby to say so",
                () -> isListening()
                        && new Http(adminUrl())
                                .get("/ready")
                                .json()
                                .path("standby")
                                .asBoolean());
        return this;
    }

    /** Whether it has become the active one. */
    public boolean isActive() {
        try {
            return Files.exists(dataDir().resolve("admin-token"))
                    && admin().get("/api/tokens").status() == 200;
        } catch (UncheckedIOException notListening) {
            return false;
        }
    }

    private boolean isListening() {
        try (Socket unused = new Socket(InetAddress.getLoopbackAddress(), adminPort)) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Runs a command to its end, with this daemon's settings. */
    public Rig.Finished run(String... arguments) {
        return rig.run(launcher(arguments), "");
    }

    public Terminal onTerminal(String... arguments) {
        return new Terminal(rig, launcher(arguments));
    }

    /** Those that the current run started, and so not one that it adopted. */
    public List<OwnOpenCode> startedOpenCodes() {
        return OwnOpenCode.among(descendants());
    }

    public OwnOpenCode startedOpenCode() {
        List<OwnOpenCode> started = startedOpenCodes();
        if (started.size() != 1) {
            throw new AssertionError("Expected one OpenCode under the daemon, not " + started);
        }
        return started.get(0);
    }

    public String adminUrl() {
        return Ports.url(adminPort);
    }

    /** Where a browser finds the console. */
    public String consoleUrl() {
        return httpsProxy == null ? adminUrl() : httpsProxy.httpsUrl();
    }

    public String adminToken() {
        return Unchecked.get(() -> Files.readString(dataDir().resolve("admin-token")))
                .strip();
    }

    /** The admin's port, with its token. */
    public Http admin() {
        return new Http(adminUrl()).bearer(adminToken());
    }

    public Path envFile() {
        return folder.resolve(".env");
    }

    public Path dataDir() {
        return folder.resolve("data");
    }

    private Daemon startAs(String name) {
        subcommand = name;
        start();
        return this;
    }

    private ProcessBuilder launcher(String... arguments) {
        List<String> words = new ArrayList<>(List.of(arguments));
        words.add(0, launcher.toString());
        ProcessBuilder command = rig.command(folder, environment, words);
        if (classArchive != null && launcher.equals(Installed.inProject("ocbridge"))) {
            command.environment().merge("JAVA_OPTS", " -XX:SharedArchiveFile=" + classArchive, String::concat);
        }
        return command;
    }

    @Override
    ProcessBuilder command() {
        return launcher(subcommand);
    }

    @Override
    boolean isReady() {
        return new Http(url()).answers("/health");
    }
}
