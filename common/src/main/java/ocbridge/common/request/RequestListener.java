package ocbridge.common.request;

import java.util.Optional;
import ocbridge.common.conversation.Conversation;

/** Called inside the transaction that records the change, for conversations of every kind. */
public interface RequestListener {
    /** Called again for each further question of the same request. */
    void asked(Conversation conversation, Request request);

    /** It is no longer open. The agent does not have the decision yet, and may never get it. */
    void resolved(Conversation conversation, Request request, Request.Resolution resolution);

    /** Called once, after {@link #resolved}, unless the request was cancelled while open or never shown. */
    default void delivered(Conversation conversation, Request request, Delivery delivery) {}

    /** The conversation's board: where its requests are shown, such as a room's id. Requests are numbered per board. */
    default Optional<String> board(Conversation conversation) {
        return Optional.empty();
    }
}
