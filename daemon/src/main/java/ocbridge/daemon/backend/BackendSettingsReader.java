package ocbridge.daemon.backend;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.settings.SettingsReader;
import okhttp3.HttpUrl;

/** Reads {@code BACKENDS}, {@code DEFAULT_BACKEND} and each {@code BACKEND_NAME_*}, once. */
public final class BackendSettingsReader {
    private static final String OPENCODE = BackendName.OPENCODE.value();

    private static final Pattern DEFINING = Pattern.compile("BACKEND_(\\w+)_(COMMAND|URL)");
    private static final List<String> ACP_ONLY = List.of("COMMAND", "ENV", "START_TIMEOUT_MS");
    private static final List<String> SERVER_ONLY = List.of("URL", "USERNAME", "PASSWORD");
    private static final List<String> SUFFIXES = Stream.of(ACP_ONLY, SERVER_ONLY, List.of("WORKSPACE"))
            .flatMap(List::stream)
            .toList();

    private final SettingsReader reader;
    private final Map<String, String> values;
    private final Set<String> secrets;
    private final Path defaultWorkspace;
    private final List<String> warnings = new ArrayList<>();

    /** @param defaultWorkspace where an ACP agent works unless it has a folder of its own */
    public BackendSettingsReader(
            SettingsReader reader, Map<String, String> values, Set<String> otherSecrets, Path defaultWorkspace) {
        this.reader = reader;
        this.values = values;
        this.secrets = new HashSet<>(otherSecrets);
        this.defaultWorkspace = defaultWorkspace;
    }

    public BackendSettings read() {
        List<String> names = listedNames();
        Set<String> passwords = passwords(names);
        secrets.addAll(passwords);
        List<BackendDefinition> further =
                names.stream().flatMap(name -> definition(name).stream()).toList();
        checkStrays(names);
        return new BackendSettings(further, defaults(names), passwords, List.copyOf(warnings));
    }

    private List<String> listedNames() {
        Map<String, String> byPrefix = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String name : names("BACKENDS")) {
            String sameSettings = byPrefix.put(BackendDefinition.prefix(name), name);
            if (BackendName.parse(name).isEmpty()) {
                reader.reject(
                        "BACKENDS",
                        "must list names of up to 32 letters, digits, - and _ that start with a letter, not \"%s\""
                                .formatted(name));
            } else if (sameSettings != null) {
                reader.reject(
                        "BACKENDS", "lists %s and %s, which would share their settings".formatted(sameSettings, name));
            } else if (!name.equals(OPENCODE)) {
                names.add(name);
            }
        }
        return names;
    }

    /** A server that was taken off the list keeps its password secret. With no list at all, such names are another program's. */
    private Set<String> passwords(List<String> names) {
        Stream<String> servers = values.keySet().stream()
                .filter(setting -> setting.matches("BACKEND_\\w+_URL"))
                .map(setting -> setting.replaceFirst("URL$", ""));
        return Set.copyOf(
                Stream.concat(names.stream().map(BackendDefinition::prefix), names.isEmpty() ? Stream.empty() : servers)
                        .map(prefix -> prefix + "PASSWORD")
                        .toList());
    }

    private List<BackendName> defaults(List<String> listed) {
        List<BackendName> defaults = new ArrayList<>();
        for (String name : names("DEFAULT_BACKEND")) {
            if (name.equals(OPENCODE) || listed.contains(name)) {
                defaults.add(new BackendName(name));
            } else {
                reader.reject(
                        "DEFAULT_BACKEND", "names \"%s\", which is neither opencode nor in BACKENDS".formatted(name));
            }
        }
        return defaults.isEmpty() ? List.of(BackendName.OPENCODE) : List.copyOf(defaults);
    }

    private Optional<BackendDefinition> definition(String name) {
        String prefix = BackendDefinition.prefix(name);
        Optional<String> command = reader.text(prefix + "COMMAND");
        Optional<HttpUrl> url = reader.url(prefix + "URL");
        if (command.isPresent() == url.isPresent()) {
            reader.reject(
                    "BACKENDS",
                    "lists %s, which needs exactly one of %2$sCOMMAND, for an ACP agent, and %2$sURL, for an OpenCode server"
                            .formatted(name, prefix));
            return Optional.empty();
        }
        String needed = prefix + (url.isPresent() ? "COMMAND" : "URL");
        (url.isPresent() ? ACP_ONLY : SERVER_ONLY)
                .stream()
                        .map(suffix -> prefix + suffix)
                        .filter(setting -> reader.text(setting).isPresent())
                        .forEach(setting -> reader.reject(setting, "applies only to a backend with " + needed));
        return url.map(address -> server(name, prefix, address))
                .or(() -> command.flatMap(line -> acp(name, prefix, line)));
    }

    private BackendDefinition server(String name, String prefix, HttpUrl url) {
        String user = reader.text(prefix + "USERNAME").orElse("opencode");
        String workspace = reader.text(prefix + "WORKSPACE").orElse(null);
        if (workspace != null && !workspace.matches("(/|[A-Za-z]:[\\\\/]).*")) {
            reader.reject(prefix + "WORKSPACE", "must be an absolute path on that server's machine");
        }
        Endpoint endpoint = new Endpoint(
                url,
                reader.secret(prefix + "PASSWORD")
                        .map(password -> Endpoint.basic(user, password))
                        .orElse(null));
        return new BackendDefinition.OpenCode(
                new BackendName(name), endpoint, workspace == null ? null : workspace.replaceFirst("(?<=.)/+$", ""));
    }

    private Optional<BackendDefinition> acp(String name, String prefix, String line) {
        Map<String, String> variables = passedVariables(prefix + "ENV");
        Map<String, String> usable = new HashMap<>(values);
        usable.keySet().removeAll(secrets);
        try {
            CommandLine command = CommandLine.parse(line, usable);
            variables.putAll(command.assignments());
            return Optional.of(new BackendDefinition.Acp(
                    new BackendName(name),
                    command.words(),
                    Map.copyOf(variables),
                    reader.path(prefix + "WORKSPACE").orElse(defaultWorkspace),
                    reader.millis(prefix + "START_TIMEOUT_MS", 120_000, 1000)));
        } catch (CommandLine.MalformedException e) {
            reader.reject(prefix + "COMMAND", String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private Map<String, String> passedVariables(String setting) {
        Map<String, String> variables = new HashMap<>();
        for (String name : words(setting)) {
            String value = values.get(name);
            if (!name.matches("[A-Za-z_]\\w*")) {
                // It is not quoted back, since it may be a key.
                reader.reject(setting, "must list only names of variables: give each its value on a line of its own");
            } else if (secrets.contains(name)) {
                reader.reject(setting, "names %s, a secret of ocbridge that no agent may have".formatted(name));
            } else if (value != null) {
                variables.put(name, value);
            } else {
                boolean mayBeAKey = !name.matches("[A-Z0-9_]+");
                warnings.add("%s names %s, which is not set.".formatted(setting, mayBeAKey ? "a variable" : name));
            }
        }
        return variables;
    }

    /** Other programs use such names as BACKEND_API_URL too, so only what can be nobody else's is refused. */
    private void checkStrays(List<String> names) {
        List<String> prefixes = names.stream().map(BackendDefinition::prefix).toList();
        for (String setting : new TreeSet<>(values.keySet())) {
            List<String> owners = prefixes.stream()
                    .filter(setting.toUpperCase(Locale.ROOT).replace('-', '_')::startsWith)
                    .toList();
            boolean isKnown = owners.stream()
                    .anyMatch(prefix ->
                            setting.startsWith(prefix) && SUFFIXES.contains(setting.substring(prefix.length())));
            Matcher defining = DEFINING.matcher(setting);
            if (isKnown || reader.text(setting).isEmpty()) {
                continue;
            }
            if (setting.startsWith(BackendDefinition.prefix(OPENCODE))) {
                reader.reject(
                        setting,
                        "is not a setting: opencode has OPENCODE_BASE_URL and the like, so choose another name");
            } else if (defining.matches() && defining.group(2).equals("COMMAND")) {
                reader.reject(setting, unlisted(defining));
            } else if (defining.matches()) {
                warnings.add(setting + " " + unlisted(defining) + ".");
            } else if (!owners.isEmpty()) {
                reader.reject(
                        setting, "is not a setting: %s takes %s".formatted(owners.get(0), String.join(", ", SUFFIXES)));
            }
        }
    }

    private static String unlisted(Matcher defining) {
        return "has no effect until BACKENDS lists " + defining.group(1).toLowerCase(Locale.ROOT);
    }

    private List<String> names(String setting) {
        return words(setting).stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
    }

    private List<String> words(String setting) {
        return reader.list(setting).stream()
                .flatMap(Pattern.compile("\\s+")::splitAsStream)
                .toList();
    }
}
