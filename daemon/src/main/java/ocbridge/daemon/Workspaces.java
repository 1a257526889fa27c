package ocbridge.daemon;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.settings.SetupException;
import ocbridge.common.workspace.Confinement;
import ocbridge.daemon.backend.BackendDefinition;
import ocbridge.daemon.managed.HostConfinement;
import ocbridge.daemon.managed.ManagedOpenCode;
import ocbridge.daemon.managed.Sandbox;

/** The checks of all the folders that the settings name, for the daemon and for doctor alike. */
public record Workspaces(Settings settings) {
    /** Creates and checks the daemon's own folders. An external OpenCode's projects are left alone. */
    public void prepare() {
        if (settings.external() == null) {
            Workspace.prepare("OPENCODE_WORKSPACE", workspace(), settings.secretFiles());
        }
        if (settings.external() == null || !agents().isEmpty()) {
            checkProjects();
        }
        settings.backends().further().forEach(this::prepare);
        checkTurtles(settings.external() == null);
    }

    /** Creates and checks an ACP agent's folder. A server's is checked if it is on this machine, and never made. */
    public void prepare(BackendDefinition backend) {
        String setting = backend.setting("WORKSPACE");
        if (backend instanceof BackendDefinition.Acp agent) {
            Workspace.prepare(setting, agent.workspace(), settings.secretFiles());
        } else if (backend instanceof BackendDefinition.OpenCode server) {
            localFolder(server).ifPresent(folder -> Workspace.check(setting, folder, settings.secretFiles()));
        }
    }

    /** Checks those that are on this machine, and makes none. */
    public void check(Path workspace) {
        if (Files.exists(workspace)) {
            Workspace.check("OPENCODE_WORKSPACE", workspace, settings.secretFiles());
        }
        checkProjects();
        checkTurtles(false);
    }

    /** The daemon's own OpenCode, not yet started. Call {@link #prepare} first. */
    public ManagedOpenCode managedOpenCode() {
        return new ManagedOpenCode(
                settings.data().openCode(),
                workspace(),
                settings.childEnvironment(),
                sandbox().orElse(null));
    }

    /** Call {@link #prepare} first. */
    public Confinement confinement() {
        return new HostConfinement(settings.childEnvironment(), sandbox().orElse(null));
    }

    public Optional<Sandbox> sandbox() {
        if (!settings.isSandboxed()) {
            return Optional.empty();
        }
        List<Path> writable = Stream.concat(allProjects(), turtles().stream())
                .filter(Files::isDirectory)
                .toList();
        List<Path> secrets = Stream.concat(settings.secretFiles().stream(), Stream.ofNullable(settings.awayPolicy()))
                .toList();
        return Optional.of(new Sandbox(writable, secrets, settings.childEnvironment()));
    }

    private void checkProjects() {
        settings.core().projects().stream()
                .map(Path::of)
                .filter(project -> settings.external() == null || Files.exists(project))
                .forEach(project -> Workspace.check("OPENCODE_PROJECTS", project, settings.secretFiles()));
    }

    private void checkTurtles(boolean create) {
        turtles().ifPresent(folder -> {
            if (settings.core().workspace() == null) {
                throw new SetupException(
                        "Set OPENCODE_WORKSPACE too, so that TURTLE_WORKSPACE is known to be apart from it.");
            }
            Stream<Path> ofServers = settings.backends().ofKind(BackendDefinition.OpenCode.class).stream()
                    .flatMap(server -> localFolder(server).stream());
            Stream.concat(allProjects(), ofServers).forEach(project -> Workspace.requireApart(folder, project));
            if (create || Files.exists(folder)) {
                Workspace.prepare("TURTLE_WORKSPACE", folder, settings.secretFiles());
                Workspace.requireOwnRepository(folder);
            }
        });
    }

    private Path workspace() {
        return Path.of(requireNonNull(settings.core().workspace()));
    }

    private Stream<Path> allProjects() {
        return Stream.of(
                        Stream.of(workspace()),
                        settings.core().projects().stream().map(Path::of),
                        agents().stream().map(BackendDefinition.Acp::workspace))
                .flatMap(folders -> folders)
                .distinct();
    }

    private List<BackendDefinition.Acp> agents() {
        return settings.backends().ofKind(BackendDefinition.Acp.class);
    }

    private static Optional<Path> localFolder(BackendDefinition.OpenCode server) {
        return Optional.ofNullable(server.workspace())
                .map(Path::of)
                .filter(folder -> server.isLocal() && Files.exists(folder));
    }

    private Optional<Path> turtles() {
        return Optional.ofNullable(settings.proxy())
                .map(proxy -> proxy.tools().workspace())
                .map(Path::of);
    }
}
