package ocbridge.daemon.managed;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import ocbridge.common.settings.SetupException;

/** What a sandbox sees: the whole disk, read-only, with exceptions. The deepest exception wins. */
final class Mounts {
    private static final Path TMP = Path.of("/tmp");
    private static final Path RUN = Path.of("/run");

    private enum Access {
        READ,
        WRITE,
        /** A new, empty folder that may be written. */
        PRIVATE,
        /** A new, read-only folder, which holds only what is mounted in it. */
        EMPTY
    }

    /** Sorted, so that a folder is mounted before what it holds. */
    private final Map<Path, Access> mounts = new TreeMap<>();

    private final Map<Path, Path> links = new TreeMap<>();
    private final Set<Path> hidden = new TreeSet<>();

    Mounts() throws IOException {
        mounts.put(real(TMP), Access.PRIVATE);
        for (Path sockets : List.of(RUN, Path.of("/var/run"))) {
            if (Files.isDirectory(sockets)) {
                mounts.put(real(sockets), Access.EMPTY);
            }
        }
    }

    void read(Path path) throws IOException {
        mounts.put(real(path), Access.READ);
    }

    void write(Path folder) throws IOException {
        mounts.put(real(folder), Access.WRITE);
    }

    /** Keeps it readable if it would vanish with the folder around it. */
    void keep(Path path) throws IOException {
        if (!isVisible(real(path))) {
            mounts.putIfAbsent(real(path), Access.READ);
        }
    }

    /** Call it last. It need not exist yet. */
    void hide(Path path) throws IOException {
        Path secret = real(path);
        if (!isVisible(secret)) {
            return;
        }
        if (Files.isDirectory(secret)) {
            mounts.put(secret, Access.EMPTY);
            return;
        }
        // A mount over the file would fall off when an editor replaces it, so its folder is rebuilt without it.
        Path folder = requireNonNull(secret.getParent());
        if (folder.getParent() == null || !Files.isDirectory(folder)) {
            throw new SetupException(
                    "OPENCODE_SANDBOX cannot hide %s. Put it in a folder that exists, other than /.".formatted(secret));
        }
        hidden.add(secret);
        if (mounts.put(folder, Access.EMPTY) == Access.EMPTY) {
            return;
        }
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.toList()) {
                if (Files.isSymbolicLink(entry)) {
                    links.put(entry, Files.readSymbolicLink(entry));
                } else {
                    mounts.putIfAbsent(entry, Access.READ);
                }
            }
        }
    }

    List<String> arguments() {
        List<String> words = new ArrayList<>(List.of("--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"));
        List<String> sealing = new ArrayList<>();
        mounts.forEach((path, access) -> {
            if (hidden.contains(path)) {
                return;
            }
            String name = path.toString();
            words.addAll(
                    switch (access) {
                        case READ -> List.of("--ro-bind-try", name, name);
                        case WRITE -> List.of("--bind", name, name);
                        case PRIVATE, EMPTY -> List.of("--tmpfs", name);
                    });
            if (access == Access.EMPTY) {
                sealing.addAll(List.of("--remount-ro", name));
            }
        });
        links.forEach((link, target) -> words.addAll(List.of("--symlink", target.toString(), link.toString())));
        words.addAll(sealing);
        return words;
    }

    private boolean isVisible(Path path) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent)
                .flatMap(folder -> Stream.ofNullable(mounts.get(folder)))
                .findFirst()
                .map(access -> access == Access.READ || access == Access.WRITE)
                .orElse(true);
    }

    /** With links resolved, as far as the path exists. */
    static Path real(Path path) throws IOException {
        Path parent = path.getParent();
        return parent == null || Files.exists(path)
                ? path.toRealPath()
                : real(parent).resolve(path.getFileName());
    }
}
