package ocbridge.common.opencode;

/** A hint from the event stream. Nothing depends on its coming. */
public sealed interface OpenCodeEvent {
    /** Whatever happened before was missed: nothing is replayed. */
    record Connected() implements OpenCodeEvent {}

    /** A turn has begun or ended. */
    record Changed(SessionId session) implements OpenCodeEvent {}

    /** A running turn has moved on, so its {@link Activity} is worth another look. */
    record Stirred(SessionId session) implements OpenCodeEvent {}
}
