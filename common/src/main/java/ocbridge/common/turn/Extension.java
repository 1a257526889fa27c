package ocbridge.common.turn;

import java.util.List;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.conversation.Conversation;

/** What a feature adds to the turns of any conversation. Each method reads the database at most. */
public interface Extension {
    /** Whether somebody less trusted can put words to the conversation's agent. Its edits then ask, and no grant holds. */
    default boolean distrusts(Conversation conversation) {
        return false;
    }

    default SessionSetup extend(SessionSetup setup, Conversation conversation) {
        return setup;
    }

    /** The feature's own permissions that wait in that folder. They are shown and decided as the agent's are. */
    default List<AgentRequests.Listed> requests(String directory) {
        return List.of();
    }

    /** Whether the request with that id is one of those. */
    default boolean owns(String request) {
        return false;
    }

    /** False if it no longer waits. */
    default boolean decide(String request, boolean isAllowed, String reason) {
        return false;
    }
}
