package ocbridge.common.request;

/** What became of a request in OpenCode, as opposed to what was decided here. */
public enum Delivery {
    /** OpenCode has the decision. */
    TAKEN,
    /** Somebody answered it in OpenCode first. */
    ANSWERED_ELSEWHERE,
    /** It ended before OpenCode got a decision from here. */
    MISSED,
    /** The decision was sent, and nothing shows whether it arrived. */
    UNCONFIRMED
}
