package ocbridge.common.turn;

/** What the admin did to a conversation from outside it. Its own users should hear of that. */
public sealed interface AdminAction {
    record Prompted(Turn turn, String text) implements AdminAction {}

    /** How many queued prompts were dropped; 0 if only requests were cancelled. A running turn reports its own end. */
    record Dropped(long prompts) implements AdminAction {}

    record ChoseModel(String name) implements AdminAction {}

    record ChoseAgent(String name) implements AdminAction {}

    record Reset() implements AdminAction {}

    /** The model, agent and project that were chosen are gone too. */
    record Forgotten() implements AdminAction {}
}
