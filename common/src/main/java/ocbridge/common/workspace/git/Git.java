package ocbridge.common.workspace.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import ocbridge.common.phrase.Declined;
import ocbridge.common.text.Texts;
import ocbridge.common.workspace.Confinement;

/**
 * Runs {@code git.sh} in the sandbox, if there is one. Each call may throw {@link Declined}.
 *
 * @param worktree the name of one of the daemon's worktrees; empty for the project's own checkout
 */
record Git(Confinement confinement, Path project, String worktree) {
    static final int MAX_OUTPUT_BYTES = 8_000_000;

    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final int MAX_ERROR = 300;

    /** A sandbox dies with its parent. With this one, a kill of the daemon does not cut git off halfway. */
    private static final List<String> PARENT_SHELL = List.of("/bin/sh", "-c", "\"$@\"; exit $?", "sh");

    record Result(int status, String output, String errors, boolean isCut) {
        Result orElseThrow() {
            if (status != 0) {
                throw failure(errors.isBlank() ? "status " + status : errors);
            }
            return this;
        }

        /** For output that {@code -z} has parted. */
        List<String> fields() {
            if (isCut) {
                throw failure("it lists too many files; add those that are generated to .gitignore");
            }
            return output.isEmpty() ? List.of() : List.of(output.split("\0"));
        }
    }

    String line(String... words) {
        return run("", words).orElseThrow().output().strip();
    }

    /** Empty if git answers "no", with status 1. */
    Optional<String> find(String... words) {
        Result result = run("", words);
        return result.status() == 1
                ? Optional.empty()
                : Optional.of(result.orElseThrow().output().strip());
    }

    List<String> fields(String... words) {
        return run("", words).orElseThrow().fields();
    }

    /** Files stand in for pipes, which would break if the daemon died. */
    Result run(String input, String... words) {
        try {
            Path streams = Files.createTempDirectory("ocbridge-git");
            Path in = streams.resolve("in");
            Path out = streams.resolve("out");
            Path errors = streams.resolve("errors");
            try {
                Process git = command(words)
                        .redirectInput(Files.write(in, input.getBytes(UTF_8)).toFile())
                        .redirectOutput(out.toFile())
                        .redirectError(errors.toFile())
                        .start();
                return new Result(awaitExit(git), head(out), head(errors), Files.size(out) > MAX_OUTPUT_BYTES);
            } finally {
                for (Path file : List.of(in, out, errors, streams)) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            throw failure(String.valueOf(e.getMessage()));
        }
    }

    private ProcessBuilder command(String... words) throws IOException {
        List<String> script =
                new ArrayList<>(List.of("/bin/sh", "-c", script(), "ocbridge-git", project.toString(), worktree));
        script.addAll(List.of(words));
        Confinement.Command confined = confinement.confine(script, project);
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(PARENT_SHELL.stream(), confined.words().stream())
                        .toList())
                .directory(confined.directory().toFile());
        builder.environment().clear();
        builder.environment().putAll(confined.environment());
        return builder;
    }

    private static String script() throws IOException {
        try (InputStream script = requireNonNull(Git.class.getResourceAsStream("git.sh"))) {
            return new String(script.readAllBytes(), UTF_8);
        }
    }

    private static int awaitExit(Process git) {
        try {
            if (git.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                return git.exitValue();
            }
            // Not forcibly, so that git removes its locks.
            git.descendants().forEach(ProcessHandle::destroy);
            throw failure("it took more than " + Texts.duration(TIMEOUT));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("the daemon is stopping");
        }
    }

    private static String head(Path file) throws IOException {
        try (InputStream stream = Files.newInputStream(file)) {
            return new String(stream.readNBytes(MAX_OUTPUT_BYTES), UTF_8);
        }
    }

    private static Declined failure(String cause) {
        return new Declined(GitPhrase.FAILED, Texts.oneLine(cause, MAX_ERROR));
    }
}
