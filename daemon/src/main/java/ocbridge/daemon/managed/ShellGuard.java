package ocbridge.daemon.managed;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;

/** Sets {@code deploy/shell-guard/bash} as the managed OpenCode's shell. That script explains why. */
record ShellGuard(Path folder) {
    /** OpenCode takes a shell's kind from its name, and falls back to bash for any other. */
    private static final Set<String> KNOWN = Set.of("bash", "zsh", "sh", "dash");

    void putInto(Map<String, String> variables) throws IOException {
        String own = variables.getOrDefault("SHELL", "");
        String name = own.replaceFirst(".*/", "");
        if (KNOWN.contains(name)) {
            variables.put("OCBRIDGE_SHELL", own);
        }
        Path guard = folder.toRealPath().resolve(KNOWN.contains(name) ? name : "bash");
        try (InputStream script = requireNonNull(ShellGuard.class.getResourceAsStream("/shell-guard/bash"))) {
            Files.copy(script, guard, StandardCopyOption.REPLACE_EXISTING);
        }
        Files.setPosixFilePermissions(guard, PosixFilePermissions.fromString("r-x------"));
        variables.put("SHELL", guard.toString());
    }
}
