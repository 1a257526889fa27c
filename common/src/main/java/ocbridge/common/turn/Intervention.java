package ocbridge.common.turn;

/** What the admin did to a conversation from outside it. Its own users should hear of that. */
public sealed interface Intervention {
    record Prompted(Turn turn, String text) implements Intervention {}

    /** Prompts that were waiting. A running one reports its own end. */
    record Dropped(long prompts) implements Intervention {}

    record Reset() implements Intervention {}
}
