package ocbridge.common.settings;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;

/**
 * Hands each module its settings, typed. A bad value is noted and replaced by a stand-in, so that reading goes on and
 * {@link #finish} can report them all. A blank value counts as unset.
 */
public final class SettingsReader {
    private final Map<String, String> values;
    /** A set, since several parts may read one setting. */
    private final Set<String> problems = new LinkedHashSet<>();

    public SettingsReader(Map<String, String> values) {
        this.values = Map.copyOf(values);
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(values.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** @param advice completes "NAME is not set: " */
    public String required(String name, String advice) {
        Optional<String> value = text(name);
        if (value.isEmpty()) {
            reject(name, "is not set: " + advice);
        }
        return value.orElse("");
    }

    public Optional<Secret> secret(String name) {
        return text(name).map(Secret::new);
    }

    /** A secret that travels in an HTTP header as it is. */
    public Optional<Secret> headerSecret(String name) {
        Optional<Secret> secret = secret(name);
        if (secret.isPresent() && !secret.get().value().matches("[ -~]+")) {
            reject(name, "goes in an HTTP header, so it may hold only printable ASCII characters");
        }
        return secret;
    }

    public List<String> list(String name) {
        return text(name).stream()
                .flatMap(value -> Arrays.stream(value.split(",")))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    public int integer(String name, int fallback, int min, int max) {
        String value = text(name).orElse(Integer.toString(fallback));
        if (value.matches("\\d{1,18}") && Long.parseLong(value) >= min && Long.parseLong(value) <= max) {
            return Integer.parseInt(value);
        }
        reject(name, "must be a whole number from %d to %d, not \"%s\"".formatted(min, max, value));
        return fallback;
    }

    public int port(String name, int fallback) {
        return integer(name, fallback, 0, 65_535);
    }

    public Duration millis(String name, int fallback, int min) {
        return Duration.ofMillis(integer(name, fallback, min, Integer.MAX_VALUE));
    }

    public boolean flag(String name, boolean fallback) {
        String value = text(name).orElse(Boolean.toString(fallback));
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "true", "1", "yes", "on" -> true;
            case "false", "0", "no", "off" -> false;
            default -> {
                reject(name, "must be true or false, not \"%s\"".formatted(value));
                yield fallback;
            }
        };
    }

    public <E extends Enum<E>> E choice(String name, E fallback) {
        String value = text(name).orElse(fallback.name());
        List<E> choices = List.of(fallback.getDeclaringClass().getEnumConstants());
        for (E choice : choices) {
            if (choice.name().equalsIgnoreCase(value)) {
                return choice;
            }
        }
        String names = choices.stream().map(Enum::name).collect(Collectors.joining(", "));
        reject(name, "must be one of %s, not \"%s\"".formatted(names.toLowerCase(Locale.ROOT), value));
        return fallback;
    }

    /** The value is never quoted back, since a URL may hold a password. */
    public Optional<HttpUrl> url(String name) {
        return text(name).map(value -> {
            HttpUrl url = HttpUrl.parse(value);
            if (url == null) {
                reject(name, "must be a URL that starts with http:// or https://");
                return HttpUrl.get("http://invalid");
            }
            if (!url.username().isEmpty() || !url.password().isEmpty()) {
                reject(name, "must not hold a user name or password: they have settings of their own");
            }
            return url;
        });
    }

    /** An absolute path. A leading {@code ~} means the home folder, as it would in a shell. */
    public Optional<Path> path(String name) {
        return text(name).map(SettingsReader::toPath);
    }

    public static Path toPath(String value) {
        boolean inHome = value.equals("~") || value.startsWith("~/");
        String expanded = inHome ? System.getProperty("user.home") + value.substring(1) : value;
        return Path.of(expanded).toAbsolutePath().normalize();
    }

    /** @param problem completes a sentence that starts with the name */
    public void reject(String name, String problem) {
        problems.add(name + " " + problem);
    }

    /** @throws SetupException with one line for each bad value */
    public void finish() {
        if (!problems.isEmpty()) {
            throw new SetupException("Bad settings:\n  " + String.join("\n  ", problems));
        }
    }
}
