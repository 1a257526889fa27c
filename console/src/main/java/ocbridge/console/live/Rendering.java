package ocbridge.console.live;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A live page at one moment.
 *
 * @param fragments in the order of the page
 * @param expiresIn set if the page may change with no write to the database and no event from the agent
 */
public record Rendering(List<Fragment> fragments, @Nullable Duration expiresIn) {
    /** What a template puts in that container. */
    public String html(String parent) {
        return fragments.stream()
                .filter(fragment -> fragment.parent().equals(parent))
                .map(Fragment::html)
                .collect(Collectors.joining());
    }

    /** A page tells its stream which version it shows, so that it is not sent the same again. */
    public String version() {
        long version = 0;
        for (Fragment fragment : fragments) {
            version = 31 * (version + fragment.parent().hashCode()) + fragment.digest();
        }
        return Long.toHexString(version);
    }
}
