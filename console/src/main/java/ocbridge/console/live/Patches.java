package ocbridge.console.live;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Remembers what one page shows, and works out what it lacks. {@code web/live/fragments.ts} applies the result. */
final class Patches {
    /** @param whole whether the page must drop every fragment that is not put */
    record Patch(String version, boolean whole, List<Put> put, List<String> remove) {}

    /**
     * @param after the id of the fragment before it; empty for the first
     * @param keep how many characters of the HTML last sent come before {@code html}
     * @param html null if it has only moved
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Put(
            String id,
            String parent,
            String after,
            int keep,
            @Nullable String html) {}

    /** @param sent false if it came with the page, whose script then has no copy of the text */
    private record Shown(Fragment fragment, String after, boolean sent) {}

    private final String firstVersion;
    private @Nullable Map<String, Shown> shown;

    Patches(String firstVersion) {
        this.firstVersion = firstVersion;
    }

    Optional<Patch> next(Rendering rendering) {
        boolean first = shown == null;
        boolean known = first && rendering.version().equals(firstVersion);
        Map<String, Shown> before = shown == null ? new HashMap<>() : shown;
        Map<String, Shown> now = new HashMap<>();
        Map<String, String> lastOfParent = new HashMap<>();
        List<Put> puts = new ArrayList<>();
        for (Fragment fragment : rendering.fragments()) {
            if (now.containsKey(fragment.id())) {
                continue;
            }
            String after = lastOfParent.getOrDefault(fragment.parent(), "");
            lastOfParent.put(fragment.parent(), fragment.id());
            Shown old = known ? new Shown(fragment, after, false) : before.remove(fragment.id());
            if (old == null || old.fragment().digest() != fragment.digest()) {
                int keep =
                        old != null && old.sent() ? commonStart(old.fragment().html(), fragment.html()) : 0;
                puts.add(new Put(
                        fragment.id(),
                        fragment.parent(),
                        after,
                        keep,
                        fragment.html().substring(keep)));
                now.put(fragment.id(), new Shown(fragment, after, true));
                continue;
            }
            if (!old.after().equals(after) || !old.fragment().parent().equals(fragment.parent())) {
                puts.add(new Put(fragment.id(), fragment.parent(), after, 0, null));
            }
            now.put(fragment.id(), new Shown(fragment, after, old.sent()));
        }
        shown = now;
        boolean whole = first && !known;
        return whole || !puts.isEmpty() || !before.isEmpty()
                ? Optional.of(new Patch(rendering.version(), whole, puts, List.copyOf(before.keySet())))
                : Optional.empty();
    }

    /** Never ends inside a surrogate pair, half of which UTF-8 cannot carry. */
    private static int commonStart(String old, String fresh) {
        int limit = Math.min(old.length(), fresh.length());
        int length = 0;
        while (length < limit && old.charAt(length) == fresh.charAt(length)) {
            length++;
        }
        return length > 0 && Character.isHighSurrogate(fresh.charAt(length - 1)) ? length - 1 : length;
    }
}
