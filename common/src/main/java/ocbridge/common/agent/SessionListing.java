package ocbridge.common.agent;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds projects, and the sessions in them, including those begun outside the bridge. */
public interface SessionListing extends Ability {
    /** A root session. {@code toolless} marks one in which every tool is denied, as a turtle's is. */
    record Listed(Session session, String title, Instant updated, double cost, boolean toolless) {}

    /** The agent's own name for that folder, or for its default one. */
    String folder(@Nullable String directory);

    /** The latest root sessions of one folder. */
    List<Listed> sessions(String folder);
}
