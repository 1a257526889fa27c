package ocbridge.console.live;

import ocbridge.common.agent.SessionId;

/** What one stream shows. It is rendered after writes to the database, on one thread at a time, and never while idle. */
public interface LivePage {
    /** It outlives the call that opened the stream, so it must not keep that call's context. A refusal ends the stream. */
    Rendering render();

    /** Whether to render after the agent's events in that session too. Called on any thread. */
    default boolean shows(SessionId session) {
        return false;
    }
}
