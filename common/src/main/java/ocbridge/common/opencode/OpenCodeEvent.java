package ocbridge.common.opencode;

/** A hint from the event stream. Nothing depends on its coming. */
public sealed interface OpenCodeEvent {
    /** Whatever happened before was missed: nothing is replayed. */
    record Connected() implements OpenCodeEvent {}

    /** A turn has ended, or a request has come or gone. */
    record Changed(SessionId session) implements OpenCodeEvent {}

    /** A running turn has moved on, so its {@link Activity} is worth another look. */
    record Stirred(SessionId session) implements OpenCodeEvent {}

    /** More of the answer's text. */
    record Wrote(SessionId session, String part, String text) implements OpenCodeEvent {}
}
