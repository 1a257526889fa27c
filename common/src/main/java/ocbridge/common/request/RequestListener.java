package ocbridge.common.request;

import java.util.Optional;
import ocbridge.common.conversation.Conversation;

/** Called inside the transaction that records the change, for conversations of every kind. */
public interface RequestListener {
    /** Called again for each further question of the same request. */
    void asked(Conversation conversation, Request request);

    /** May be called a second time with {@code ELSEWHERE}, if the decision reached OpenCode too late. */
    void resolved(Conversation conversation, Request request, Request.Resolution resolution);

    /** Where it shows the conversation's requests. Those on one board share a series of numbers. */
    default Optional<String> board(Conversation conversation) {
        return Optional.empty();
    }
}
