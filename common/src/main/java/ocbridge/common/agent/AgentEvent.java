package ocbridge.common.agent;

/** A hint from the event stream. Nothing depends on its coming. */
public sealed interface AgentEvent {
    /** Whatever happened before was missed: nothing is replayed. */
    record Connected() implements AgentEvent {}

    /** A turn has ended, or a request has come or gone. */
    record Changed(SessionId session) implements AgentEvent {}

    /** A running turn has moved on, so its {@link Activity} is worth another look. */
    record Progressed(SessionId session) implements AgentEvent {}

    /** More of the answer's text. */
    record TextDelta(SessionId session, String part, String text) implements AgentEvent {}
}
