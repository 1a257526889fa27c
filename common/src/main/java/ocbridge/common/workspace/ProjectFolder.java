package ocbridge.common.workspace;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every path is resolved, links included, and must still lie inside the folder. */
public final class ProjectFolder {
    public static final int MAX_BYTES = 5_000_000;
    public static final int MAX_LISTED = 1000;
    private static final int MAX_SEARCHED = 20_000;
    private static final Set<String> NOT_SEARCHED =
            Set.of("node_modules", "target", "build", "dist", ".venv", "__pycache__");

    /** Names that stay on this machine wherever they are in the project. */
    private static final Pattern NEVER_EXPORTED =
            Pattern.compile("(?is)\\.git|\\.env(\\.(?!(example|sample|template)$).*)?");

    private static final Pattern GIT = Pattern.compile("(?i)\\.git");

    public record Item(String path, String name, boolean isFolder) {}

    private final Path root;
    private final List<Path> secrets;

    /** @param secrets files and folders that are never reached, even inside the project */
    public ProjectFolder(Path root, List<Path> secrets) {
        this.root = real(root).orElse(root);
        this.secrets = secrets.stream()
                .map(secret -> real(secret)
                        .orElseGet(() -> wouldBeAt(secret.toAbsolutePath().normalize())))
                .toList();
    }

    /** Stands for a folder of another machine. Its root is no folder, so it has no files and takes none. */
    public static ProjectFolder elsewhere() {
        return new ProjectFolder(Path.of("/dev/null"), List.of());
    }

    /** @throws FileRefusal {@code ELSEWHERE} unless the folder is on this machine */
    public void requireLocal() {
        if (!Files.isDirectory(root)) {
            throw new FileRefusal(FileRefusal.Reason.ELSEWHERE, "The project's folder is not on this machine.");
        }
    }

    public ProjectInbox inbox() {
        return new ProjectInbox(root);
    }

    /** Folders first. */
    public List<Item> list(String path) {
        requireLocal();
        return children(locate(path).filter(Files::isDirectory).orElseThrow(ProjectFolder::missing), path);
    }

    public boolean isFile(String path) {
        return locate(path).filter(Files::isRegularFile).isPresent();
    }

    public byte[] read(String path) {
        Path file = locate(path).filter(Files::isRegularFile).orElseThrow(ProjectFolder::missing);
        try (InputStream stream = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
            byte[] data = stream.readNBytes(MAX_BYTES + 1);
            if (data.length > MAX_BYTES) {
                throw new FileRefusal(
                        FileRefusal.Reason.TOO_LARGE, "%s is over %d MB.".formatted(path, MAX_BYTES / 1_000_000));
            }
            return data;
        } catch (IOException e) {
            throw missing();
        }
    }

    /** Opens a file that is to leave this machine. The refusal of a path outside does not say whether it exists. */
    public OpenFile export(String path, long maxBytes) {
        requireLocal();
        try {
            Path named = root.resolve(path);
            Optional<Path> found = real(named);
            Path place = found.orElseGet(() -> wouldBeAt(named.normalize()));
            if (!isReachable(place, NEVER_EXPORTED)) {
                throw new FileRefusal(FileRefusal.Reason.FORBIDDEN, "That file may not leave the project.");
            } else if (found.isEmpty()) {
                throw missing();
            } else if (!Files.isRegularFile(place)) {
                throw new FileRefusal(FileRefusal.Reason.NOT_A_FILE, "That is not a file.");
            }
            return OpenFile.open(root, root.relativize(place), maxBytes);
        } catch (IOException | InvalidPathException e) {
            throw missing();
        }
    }

    /** Whether what that path holds, or once held, may leave this machine. */
    public boolean mayExport(String path) {
        try {
            return isReachable(root.resolve(path).normalize(), NEVER_EXPORTED);
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }

    /**
     * The file need not exist. A link is edited at its target.
     *
     * @throws EditRefusal unless the editor may write there
     */
    public TextFile edit(String path) {
        requireLocal();
        try {
            Path named = root.resolve(path);
            Path place = real(named).orElseGet(() -> wouldBeAt(named.normalize()));
            if (!isReachable(place, GIT)) {
                throw new EditRefusal(EditRefusal.Reason.FORBIDDEN);
            } else if (path.endsWith("/")) {
                throw new EditRefusal(EditRefusal.Reason.NOT_A_FILE);
            }
            return new TextFile(root, place);
        } catch (IOException | InvalidPathException e) {
            throw new EditRefusal(EditRefusal.Reason.NOT_A_FILE);
        }
    }

    /** Resolves the links in the part of the path that exists. */
    private static Path wouldBeAt(Path path) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent)
                .flatMap(above -> real(above).map(found -> found.resolve(above.relativize(path))).stream())
                .findFirst()
                .orElse(path);
    }

    private boolean isReachable(Path place, Pattern refusedNames) throws IOException {
        if (!place.startsWith(root)) {
            return false;
        }
        for (Path name : root.relativize(place)) {
            if (refusedNames.matcher(name.toString()).matches()) {
                return false;
            }
        }
        for (Path secret : secrets) {
            // A hard link has a path of its own.
            if (place.startsWith(secret)
                    || (Files.exists(place) && Files.exists(secret) && Files.isSameFile(place, secret))) {
                return false;
            }
        }
        return true;
    }

    /** The files whose path holds that text, shallowest first. */
    public List<String> search(String text, int most) {
        String wanted = text.toLowerCase(Locale.ROOT);
        List<String> found = new ArrayList<>();
        Deque<Item> unseen = new ArrayDeque<>(children(root, ""));
        for (int seen = 0; seen < MAX_SEARCHED && found.size() < most && !unseen.isEmpty(); seen++) {
            Item item = unseen.removeFirst();
            Path place = root.resolve(item.path());
            if (!item.isFolder() && item.path().toLowerCase(Locale.ROOT).contains(wanted)) {
                found.add(item.path());
            } else if (item.isFolder()
                    && seen + unseen.size() < MAX_SEARCHED
                    && !NOT_SEARCHED.contains(item.name())
                    && !Files.isSymbolicLink(place)) {
                unseen.addAll(children(place, item.path()));
            }
        }
        return found;
    }

    private List<Item> children(Path folder, String path) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .limit(MAX_LISTED)
                    .flatMap(name -> {
                        String child = path.isEmpty() ? name : path + "/" + name;
                        return locate(child).map(place -> new Item(child, name, Files.isDirectory(place))).stream();
                    })
                    .sorted(Comparator.comparing((Item item) -> !item.isFolder())
                            .thenComparing(Item::name, String.CASE_INSENSITIVE_ORDER))
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    private Optional<Path> locate(String path) {
        try {
            return real(root.resolve(path))
                    .filter(place -> place.startsWith(root)
                            && !place.startsWith(root.resolve(".git"))
                            && secrets.stream().noneMatch(place::startsWith));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static Optional<Path> real(Path path) {
        try {
            return Optional.of(path.toRealPath());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static FileRefusal missing() {
        return new FileRefusal(FileRefusal.Reason.MISSING, "The project has no such file.");
    }
}
