package ocbridge.daemon.away;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import ocbridge.common.away.policy.AwayPolicy;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.settings.SetupException;
import ocbridge.daemon.data.DataFolder;
import ocbridge.daemon.environment.EnvFile;
import org.jspecify.annotations.Nullable;

/** The admin's allowlist, in the syntax of {@code .env}. It is read again for each run. */
public record PolicyFile(Path path, boolean isDefault) {
    private static final Pattern NAME = Pattern.compile("(COMMANDS|SUBAGENTS|PROTECTED)(_\\w+)?");

    /** @param chosen null for the one in {@code DATA_DIR} */
    public static PolicyFile of(@Nullable Path chosen, DataFolder data) {
        return chosen == null
                ? new PolicyFile(data.path().resolve(DataFolder.AWAY_POLICY), true)
                : new PolicyFile(chosen, false);
    }

    /** So that the admin finds something to edit. */
    public void writeDefaultIfMissing() {
        if (isDefault && Files.notExists(path)) {
            try (InputStream shipped = requireNonNull(PolicyFile.class.getResourceAsStream("/away-policy.env"))) {
                Path draft = path.resolveSibling("away-policy.new");
                Files.copy(shipped, draft, StandardCopyOption.REPLACE_EXISTING);
                Files.move(draft, path);
            } catch (IOException e) {
                throw new SetupException("Cannot write %s (%s). Check DATA_DIR's free space.".formatted(path, e), e);
            }
        }
    }

    /** @throws SetupException if the file is bad, or lies in that folder */
    public AwayPolicy loadFor(Path folder) {
        writeDefaultIfMissing();
        Map<String, String> values;
        try {
            if (path.toRealPath().startsWith(folder.toRealPath()) || path.startsWith(folder)) {
                throw new SetupException(
                        "The agent could change %s. Set AWAY_POLICY to a file outside the workspace.".formatted(path));
            }
            values = new TreeMap<>(EnvFile.read(path));
        } catch (IOException e) {
            throw new SetupException("AWAY_POLICY (%s) cannot be read: %s".formatted(path, e), e);
        }
        SettingsReader reader = new SettingsReader(values);
        // A misspelt PROTECTED must not leave its paths open.
        values.keySet().stream()
                .filter(name -> !NAME.matcher(name).matches())
                .forEach(name -> reader.reject(
                        name, "in %s does not start with COMMANDS, SUBAGENTS or PROTECTED".formatted(path)));
        Function<String, List<String>> listed = kind -> values.keySet().stream()
                .filter(name -> name.startsWith(kind))
                .flatMap(name -> reader.list(name).stream())
                .map(item -> item.replaceAll("\\h+", " ").strip())
                .toList();
        AwayPolicy policy =
                new AwayPolicy(listed.apply("COMMANDS"), listed.apply("SUBAGENTS"), listed.apply("PROTECTED"));
        policy.protectedPaths().stream()
                .filter(item -> item.matches("[/~].*|.*[\"'\\\\;].*"))
                .forEach(item -> reader.reject(
                        "PROTECTED",
                        "in %s takes paths from the workspace's top, with commas between and no quotes, not %s"
                                .formatted(path, item)));
        reader.finish();
        return policy;
    }
}
