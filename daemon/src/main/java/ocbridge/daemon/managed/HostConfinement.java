package ocbridge.daemon.managed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import ocbridge.common.workspace.Confinement;
import org.jspecify.annotations.Nullable;

/** Confines commands as the managed OpenCode is confined, and passes on only the variables known to hold no secret. */
public final class HostConfinement implements Confinement {
    private static final Pattern INHERITED = Pattern.compile("PATH|HOME|USER|LOGNAME|SHELL|TMPDIR|TZ|JAVA_HOME"
            + "|EDITOR|VISUAL|PAGER|LANG|LANGUAGE|LC_[A-Z]+|XDG_[A-Z]+_(HOME|DIRS?)");

    private final Map<String, String> environment;
    private final @Nullable Sandbox sandbox;

    /** @param sandbox null for none */
    public HostConfinement(Map<String, String> environment, @Nullable Sandbox sandbox) {
        this.environment = environment;
        this.sandbox = sandbox;
    }

    @Override
    public Command confine(List<String> words, Path directory) throws IOException {
        return new Command(sandbox == null ? words : sandbox.wrap(words, directory), directory, basics(environment));
    }

    static Map<String, String> basics(Map<String, String> environment) {
        Map<String, String> inherited = new HashMap<>(environment);
        inherited.keySet().removeIf(INHERITED.asMatchPredicate().negate());
        return inherited;
    }
}
