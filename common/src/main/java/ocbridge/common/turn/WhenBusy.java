package ocbridge.common.turn;

/** What becomes of a prompt that arrives while its conversation has a turn. */
public enum WhenBusy {
    REJECT,
    QUEUE,
    /** It joins the running turn at its next step, or else runs right after it. */
    STEER
}
