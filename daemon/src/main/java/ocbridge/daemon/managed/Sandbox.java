package ocbridge.daemon.managed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import ocbridge.common.settings.SetupException;
import ocbridge.common.text.Texts;

/**
 * Runs OpenCode, ACP agents, and other commands that work in a project, under bubblewrap.
 *
 * @param projects the folders that the agent may write, which must exist
 * @param secrets the files and folders that it must not see
 * @param environment OpenCode's, which says where it keeps its state
 */
public record Sandbox(List<Path> projects, List<Path> secrets, Map<String, String> environment) {
    public enum Kind {
        NONE,
        BWRAP
    }

    /**
     * The sandbox dies with its parent, so that no part of it lingers and holds the port. That parent must be a shell
     * that stays, rather than the daemon.
     */
    private static final List<String> PARENT_SHELL = List.of("/bin/sh", "-c", "\"$@\"; exit $?", "sh");

    /** The parent shell, bwrap, and the first process of the pid namespace. */
    static final int WRAPPERS = 3;

    private static final List<String> ISOLATION = List.of(
            "--die-with-parent", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL", "--setenv", "TMPDIR", "/tmp");

    /** @throws SetupException unless a program runs in it */
    public void check() {
        try {
            List<String> command = bwrap(List.of());
            command.addAll(List.of("--", "/bin/sh", "-c", ":"));
            ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
            builder.environment().clear();
            Process trial = builder.start();
            String complaint = new String(trial.getInputStream().readAllBytes(), UTF_8);
            if (trial.onExit().join().exitValue() != 0) {
                throw new SetupException(
                        "OPENCODE_SANDBOX=bwrap does not work here (%s). Allow bwrap to make user namespaces, as docs/sandbox.md explains, or unset OPENCODE_SANDBOX."
                                .formatted(Texts.oneLine(complaint, 200)));
            }
        } catch (IOException e) {
            throw new SetupException(
                    "OPENCODE_SANDBOX=bwrap cannot be set up (%s). Check the rights to that path.".formatted(e), e);
        }
    }

    /** The command that runs the program in the sandbox. Our OpenCode and shell in DATA_DIR stay readable. */
    List<String> command(Path program, Path installation, Path shell) throws IOException {
        List<String> command = new ArrayList<>(PARENT_SHELL);
        command.addAll(bwrap(program.startsWith(installation) ? List.of(installation, shell) : List.of(shell)));
        command.add("--");
        // The program's own name is kept, since a version manager's shim goes by it.
        command.add(Mounts.real(requireNonNull(program.getParent()))
                .resolve(program.getFileName())
                .toString());
        return command;
    }

    /** The command in a sandbox of its own, which has the same mounts as OpenCode's. */
    List<String> wrap(List<String> words, Path directory) throws IOException {
        List<String> command = bwrap(List.of());
        command.addAll(List.of("--chdir", Mounts.real(directory).toString(), "--"));
        command.addAll(words);
        return command;
    }

    /** An ACP agent in a sandbox of its own, which may write its own state in place of OpenCode's. */
    List<String> wrapAgent(List<String> words, Path workspace, Path start, AgentFolders own, Path readable)
            throws IOException {
        List<Path> writable = new ArrayList<>(projects);
        writable.add(workspace);
        writable.addAll(own.state());
        List<Path> readOnly = new ArrayList<>(own.settings());
        readOnly.add(readable);
        List<String> command = new ArrayList<>(PARENT_SHELL);
        command.addAll(bwrap(real(writable), readOnly));
        command.addAll(List.of("--chdir", Mounts.real(start).toString(), "--"));
        command.addAll(words);
        return command;
    }

    /** Differs whenever a running server would have to be replaced. */
    String fingerprint() throws IOException {
        return "bwrap: writes %s, reads %s, hides %s"
                .formatted(writable(), Mounts.real(configuration()), real(secrets));
    }

    private List<String> bwrap(List<Path> readable) throws IOException {
        return bwrap(writable(), readable);
    }

    private List<String> bwrap(List<Path> writable, List<Path> readable) throws IOException {
        Path bwrap = SearchPath.of(environment)
                .find("bwrap")
                .orElseThrow(
                        () -> new SetupException(
                                "OPENCODE_SANDBOX=bwrap needs bwrap on PATH. Install the bubblewrap package (Linux only), or unset OPENCODE_SANDBOX."));
        List<String> words = new ArrayList<>(List.of(bwrap.toString()));
        words.addAll(ISOLATION);
        words.addAll(mounts(writable, readable).arguments());
        return words;
    }

    private Mounts mounts(List<Path> writable, List<Path> readable) throws IOException {
        Mounts mounts = new Mounts();
        // Either may lie in /tmp or /run, as systemd's resolver file does.
        mounts.keep(home());
        mounts.keep(Path.of("/etc/resolv.conf"));
        for (Path folder : writable) {
            mounts.write(folder);
        }
        // v1 fails if it has to make this file and cannot.
        Path ignored = Files.createDirectories(configuration()).resolve(".gitignore");
        if (Files.notExists(ignored, LinkOption.NOFOLLOW_LINKS)) {
            Files.writeString(ignored, "node_modules\n");
        }
        mounts.read(configuration());
        for (Path folder : readable) {
            mounts.read(folder);
        }
        for (Path folder : socketFolders()) {
            mounts.hide(folder);
        }
        for (Path secret : real(secrets)) {
            if (writable.stream().anyMatch(secret::startsWith)) {
                throw new SetupException(
                        "OPENCODE_SANDBOX cannot hide %s, which lies in a folder that the agent may write. Move it out."
                                .formatted(secret));
            }
            mounts.hide(secret);
        }
        return mounts;
    }

    private List<Path> writable() throws IOException {
        List<Path> folders = new ArrayList<>(projects);
        folders.add(Files.createDirectories(xdgFolder("XDG_DATA_HOME", ".local/share")));
        folders.add(Files.createDirectories(xdgFolder("XDG_STATE_HOME", ".local/state")));
        folders.add(Files.createDirectories(xdgFolder("XDG_CACHE_HOME", ".cache")));
        return real(folders);
    }

    /** Those outside /run. A read-only mount does not keep a program from connecting to a socket. */
    private List<Path> socketFolders() {
        return Stream.concat(variable("XDG_RUNTIME_DIR").stream(), Stream.of(home().resolve(".docker")))
                .filter(Files::isDirectory)
                .toList();
    }

    private Path configuration() {
        return xdgFolder("XDG_CONFIG_HOME", ".config");
    }

    private Path xdgFolder(String variable, String inHome) {
        return variable(variable).orElse(home().resolve(inHome)).resolve("opencode");
    }

    private Path home() {
        return variable("HOME").orElse(Path.of(System.getProperty("user.home")));
    }

    private Optional<Path> variable(String name) {
        return Optional.ofNullable(environment.get(name)).map(Path::of).filter(Path::isAbsolute);
    }

    private static List<Path> real(List<Path> paths) throws IOException {
        Set<Path> real = new TreeSet<>();
        for (Path path : paths) {
            real.add(Mounts.real(path));
        }
        return List.copyOf(real);
    }

    /** The environment holds provider keys. */
    @Override
    public String toString() {
        return "Sandbox of " + projects;
    }
}
