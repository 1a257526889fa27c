package ocbridge.common.agent;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds projects, and the sessions in them, including those begun outside the bridge. */
public interface SessionListing extends Ability {
    /** {@code toolless} marks a session in which every tool is denied, as a turtle's is. Only a subagent's has a parent. */
    record Listed(
            Session session,
            String title,
            Instant updated,
            double cost,
            boolean toolless,
            @Nullable SessionId parent) {}

    /** The agent's own name for that folder, or for its default one. */
    String folder(@Nullable String directory);

    /** The latest root sessions of one folder. */
    List<Listed> sessions(String folder);

    /** The latest sessions of one folder, subagents' included. */
    List<Listed> allSessions(String folder);

    void rename(Session session, String title);
}
