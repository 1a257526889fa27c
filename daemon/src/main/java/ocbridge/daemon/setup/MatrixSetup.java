package ocbridge.daemon.setup;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.settings.SetupException;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.environment.EnvFile;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.client.MatrixAccount;
import ocbridge.matrix.client.UserId;
import ocbridge.matrix.trixnity.AccountProbe;
import okhttp3.HttpUrl;

/** Asks for the four Matrix settings, and tries each against the homeserver before asking for the next. */
public final class MatrixSetup {
    private static final String HOMESERVER = "MATRIX_HOMESERVER_URL";
    private static final String BOT = "BOT_MXID";
    private static final String PASSWORD = "MATRIX_PASSWORD";
    private static final String ALLOWED = "ALLOWED_MXID";

    private final Terminal terminal;
    private final Path folder;

    private MatrixSetup(Terminal terminal, Path folder) {
        this.terminal = terminal;
        this.folder = folder;
    }

    /** Lines for {@code .env}. None without a terminal, or if the environment, which would win, has any of them. */
    public static String offer(Map<String, String> environment) {
        SettingsReader given = new SettingsReader(environment);
        if (Stream.of(HOMESERVER, BOT, PASSWORD, ALLOWED).anyMatch(environment::containsKey)) {
            return "";
        }
        return Terminal.find()
                .filter(terminal -> terminal.confirm("Set up Matrix now? The bot needs an account of its own."))
                .map(terminal ->
                        new MatrixSetup(terminal, DataFolder.read(given).matrix()).askAll())
                .orElse("");
    }

    private String askAll() {
        terminal.say("An empty answer skips Matrix.");
        try {
            HttpUrl homeserver =
                    terminal.ask("Homeserver, such as example.org or https://matrix.example.org", this::homeserver);
            try (AccountProbe probe = new AccountProbe(homeserver)) {
                UserId bot = terminal.ask("The bot's id, such as @bot:example.org", answer -> bot(probe, answer));
                Secret password = terminal.askSecret(
                        "Its password (not shown)", answer -> password(probe, homeserver, bot, answer));
                String allowed =
                        terminal.ask("Who may use the agent (ids, with commas)", answer -> allowed(probe, bot, answer));
                return EnvFile.line(HOMESERVER, homeserver.toString())
                        + EnvFile.line(BOT, bot.value())
                        + EnvFile.line(PASSWORD, password.value())
                        + EnvFile.line(ALLOWED, allowed);
            }
        } catch (Terminal.Declined e) {
            terminal.say("Matrix stays off.");
            return "";
        }
    }

    private HttpUrl homeserver(String answer) {
        HttpUrl url = HttpUrl.parse(answer.contains("://") ? answer : "https://" + answer);
        if (url == null || !url.username().isEmpty() || !url.password().isEmpty()) {
            throw new SetupException("Give an http:// or https:// address, with no user name or password.");
        }
        try (AccountProbe probe = new AccountProbe(url)) {
            if (!probe.takesPasswords()) {
                throw new SetupException(
                        "This homeserver takes no passwords. Skip this, and set MATRIX_ACCESS_TOKEN as docs/matrix.md says.");
            }
            // Save the discovered URL, so that the daemon does not depend on the server name's website.
            HttpUrl found = probe.homeserverUrl();
            requireWritable(HOMESERVER, found.toString());
            if (!found.equals(url)) {
                terminal.say("  Its homeserver is at " + found);
            }
            return found;
        }
    }

    /** Some homeservers do not reveal whether an account exists. The password step then finds out. */
    private static UserId bot(AccountProbe probe, String answer) {
        UserId bot = userId(answer);
        requireWritable(BOT, answer);
        if (probe.lookUp(bot) == AccountProbe.Existence.MISSING) {
            throw missing(bot);
        }
        return bot;
    }

    private Secret password(AccountProbe probe, HttpUrl homeserver, UserId bot, String answer) {
        requireWritable(PASSWORD, answer);
        Secret password = new Secret(answer);
        probe.tryCredentials(new MatrixAccount(homeserver, bot, password, null, folder));
        return password;
    }

    private String allowed(AccountProbe probe, UserId bot, String answer) {
        List<UserId> users = Pattern.compile("[,\\s]+")
                .splitAsStream(answer)
                .filter(id -> !id.isEmpty())
                .distinct()
                .map(MatrixSetup::userId)
                .toList();
        if (users.isEmpty() || users.contains(bot)) {
            throw new SetupException("Name the people who will talk to the bot, and not the bot itself.");
        }
        for (UserId user : users) {
            AccountProbe.Existence existence = probe.lookUp(user);
            if (existence == AccountProbe.Existence.MISSING) {
                throw missing(user);
            }
            if (existence == AccountProbe.Existence.UNKNOWN
                    && !terminal.confirm("The homeserver cannot confirm " + user + ". Is it spelled right?")) {
                throw new SetupException("Give the list again.");
            }
        }
        String list = users.stream().map(UserId::value).collect(joining(","));
        requireWritable(ALLOWED, list);
        return list;
    }

    private static UserId userId(String answer) {
        if (!MatrixSettings.isUserId(answer)) {
            throw new SetupException("A Matrix id looks like @name:example.org.");
        }
        return new UserId(answer);
    }

    private static void requireWritable(String name, String value) {
        String unused = EnvFile.line(name, value);
    }

    private static SetupException missing(UserId user) {
        return new SetupException("The homeserver knows no " + user + ". Check the spelling, or register it first.");
    }
}
