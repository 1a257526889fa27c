package ocbridge.daemon.environment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.settings.SetupException;

/** The settings file: {@code ENV_FILE}, or else {@code .env} in the current folder. */
public final class EnvFile {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private EnvFile() {}

    /** An absolute path, whether or not the file exists. */
    public static Path location(Map<String, String> environment) {
        return chosenFile(environment).orElseGet(() -> SettingsReader.toPath(".env"));
    }

    /**
     * The file's settings, overridden by the environment's.
     *
     * @throws SetupException listing every bad line by number, never by its text, which may be a secret
     */
    public static Map<String, String> load(Map<String, String> environment) {
        Path file = location(environment);
        Map<String, String> settings = new HashMap<>();
        try {
            settings.putAll(read(file));
        } catch (NoSuchFileException e) {
            if (chosenFile(environment).isPresent()) {
                throw new SetupException("ENV_FILE names " + file + ", which does not exist.", e);
            }
        } catch (IOException e) {
            throw new SetupException("Cannot read " + file + ": it must be a file that this user may read.", e);
        }
        settings.putAll(environment);
        return Map.copyOf(settings);
    }

    /**
     * A line, with its line break, that is read back as exactly this value.
     *
     * @throws SetupException if there is none
     */
    public static String line(String name, String value) {
        return Stream.of("'", "\"", "")
                .map(quote -> name + "=" + quote + value + quote + "\n")
                .filter(line -> readsAs(line, name, value))
                .findFirst()
                .orElseThrow(
                        () -> new SetupException(
                                name
                                        + " cannot be kept in .env: it has a space at an end, or both kinds of quote. Choose another."));
    }

    private static boolean readsAs(String line, String name, String value) {
        try {
            return new SettingsReader(parse(Path.of(""), line)).text(name).equals(Optional.of(value));
        } catch (SetupException malformed) {
            return false;
        }
    }

    /** Any file in this syntax. */
    public static Map<String, String> read(Path file) throws IOException {
        // Decoding leniently leaves a mark on the line that is not UTF-8, so that the error can name it.
        return parse(file, new String(Files.readAllBytes(file), UTF_8));
    }

    private static Optional<Path> chosenFile(Map<String, String> environment) {
        return new SettingsReader(environment).path("ENV_FILE");
    }

    private static Map<String, String> parse(Path file, String text) {
        Map<String, String> settings = new HashMap<>();
        Map<String, Integer> lineNumbers = new HashMap<>();
        StringBuilder problems = new StringBuilder();
        List<String> lines = text.replace(BYTE_ORDER_MARK, "").lines().toList();
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1).strip();
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            if (line.contains("\uFFFD") || line.contains("\0")) {
                throw new SetupException(
                        "%s, line %d, is not UTF-8 text. Save the file as UTF-8.".formatted(file, number));
            }
            try {
                Assignment assignment = Assignment.parse(line);
                String earlier = settings.put(assignment.name(), assignment.value());
                Integer earlierNumber = lineNumbers.put(assignment.name(), number);
                if (earlier != null && !earlier.isBlank() && !earlier.equals(assignment.value())) {
                    problems.append("\n  line %d sets the same name as line %d, to another value: keep only one"
                            .formatted(number, earlierNumber));
                }
            } catch (Assignment.MalformedException e) {
                problems.append("\n  line %d %s".formatted(number, e.getMessage()));
            }
        }
        if (!problems.isEmpty()) {
            throw new SetupException("Bad lines in " + file + ":" + problems);
        }
        return settings;
    }
}
