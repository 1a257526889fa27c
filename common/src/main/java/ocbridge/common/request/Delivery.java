package ocbridge.common.request;

/** What became of a request in the agent, as opposed to what was decided here. */
public enum Delivery {
    /** The agent has the decision. */
    TAKEN,
    /** Somebody answered it first, in the agent's own interface. */
    ANSWERED_ELSEWHERE,
    /** It ended before the agent got a decision from here. */
    MISSED,
    /** The decision was sent, and nothing shows whether it arrived. */
    UNCONFIRMED
}
