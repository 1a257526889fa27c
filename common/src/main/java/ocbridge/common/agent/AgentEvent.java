package ocbridge.common.agent;

/** A hint from the event stream. It may be lost: polling finds the same changes. */
public sealed interface AgentEvent {
    /** The stream has (re)connected. Earlier events are not replayed. */
    record Connected() implements AgentEvent {}

    /** A turn has ended, or a request has come or gone. */
    record Changed(SessionId session) implements AgentEvent {}

    /** A prompt has entered the session, from the daemon or from elsewhere. It may be told more than once. */
    record Prompted(SessionId session, MessageId message) implements AgentEvent {}

    /** A running turn has progressed, so its {@link Activity} should be read again. */
    record Progressed(SessionId session) implements AgentEvent {}

    /** More of the answer's text. */
    record TextDelta(SessionId session, String part, String text) implements AgentEvent {}
}
