package ocbridge.daemon.managed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxTest {
    @TempDir
    Path home;

    @Test
    void aMissingOrRefusedBubblewrapIsNamedWithItsCure() throws IOException {
        Sandbox sandbox = new Sandbox(List.of(), List.of(), Map.of("HOME", home.toString(), "PATH", home.toString()));
        assertThatThrownBy(sandbox::check).hasMessageContaining("Install the bubblewrap package");

        Path refused = Files.writeString(home.resolve("bwrap"), "#!/bin/sh\necho 'no uid map' >&2; exit 1\n");
        Files.setPosixFilePermissions(refused, PosixFilePermissions.fromString("rwx------"));
        assertThatThrownBy(sandbox::check).hasMessageContainingAll("no uid map", "user namespaces");
    }

    @Test
    void aSecretInAWritableFolderIsRefused() throws IOException {
        Path project = Files.createDirectory(home.resolve("project"));
        assertThatThrownBy(sandbox(List.of(project), project.resolve("policy"))::check)
                .hasMessageContaining("cannot hide");
    }

    @Test
    void anotherProjectOrSecretMakesAnotherSandboxButANewNeighbourDoesNot() throws IOException {
        Path secret = home.resolve(".env");
        String first = sandbox(List.of(), secret).fingerprint();
        Path project = Files.createDirectory(home.resolve("project"));

        assertThat(sandbox(List.of(), secret).fingerprint()).isEqualTo(first);
        assertThat(sandbox(List.of(project), secret).fingerprint()).isNotEqualTo(first);
        assertThat(sandbox(List.of(), home.resolve("other")).fingerprint()).isNotEqualTo(first);
    }

    private Sandbox sandbox(List<Path> projects, Path secret) {
        return new Sandbox(projects, List.of(secret), Map.of("HOME", home.toString(), "PATH", System.getenv("PATH")));
    }
}
