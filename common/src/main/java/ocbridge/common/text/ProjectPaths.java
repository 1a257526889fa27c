package ocbridge.common.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Reads a path that the model wrote. It looks at no disk, so it guards nothing: {@code workspace} does. */
public final class ProjectPaths {
    private ProjectPaths() {}

    /** The path from the project's folder, without "." and "..". Empty if it names nothing inside. */
    public static Optional<String> relative(String path, String folder) {
        String prefix = folder.endsWith("/") ? folder : folder + "/";
        if (path.startsWith("/") && (folder.isEmpty() || !path.startsWith(prefix))) {
            return Optional.empty();
        }
        Deque<String> names = new ArrayDeque<>();
        for (String name :
                path.substring(path.startsWith("/") ? prefix.length() : 0).split("/", -1)) {
            if (name.equals("..")) {
                if (names.pollLast() == null) {
                    return Optional.empty();
                }
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return Optional.of(String.join("/", names)).filter(inside -> !inside.isEmpty());
    }
}
