package ocbridge.common.workspace.git;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** @param oldPath the same as {@code path}, unless the file was renamed */
public record ChangedFile(String path, String oldPath, Kind kind, int additions, int deletions, boolean isBinary) {
    public enum Kind {
        ADDED,
        CHANGED,
        RENAMED,
        DELETED
    }

    /** From {@code --raw --numstat -z}, which lists the files twice, in the same order. */
    static List<ChangedFile> parse(List<String> fields) {
        Iterator<String> field = fields.iterator();
        List<ChangedFile> named = new ArrayList<>();
        List<ChangedFile> counted = new ArrayList<>();
        while (field.hasNext()) {
            String head = field.next();
            if (head.startsWith(":")) {
                Kind kind = kindOf(head.charAt(head.lastIndexOf(' ') + 1));
                String first = field.next();
                named.add(new ChangedFile(kind == Kind.RENAMED ? field.next() : first, first, kind, 0, 0, false));
            } else {
                ChangedFile file = named.get(counted.size());
                counted.add(file.counting(head.split("\t", 3)));
                if (file.kind == Kind.RENAMED) {
                    field.next();
                    field.next();
                }
            }
        }
        return counted;
    }

    private ChangedFile counting(String[] counts) {
        return counts[0].equals("-")
                ? new ChangedFile(path, oldPath, kind, 0, 0, true)
                : new ChangedFile(path, oldPath, kind, Integer.parseInt(counts[0]), Integer.parseInt(counts[1]), false);
    }

    private static Kind kindOf(char status) {
        return switch (status) {
            case 'A' -> Kind.ADDED;
            case 'D' -> Kind.DELETED;
            case 'R' -> Kind.RENAMED;
            default -> Kind.CHANGED;
        };
    }
}
