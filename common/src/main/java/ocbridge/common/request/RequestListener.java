package ocbridge.common.request;

import ocbridge.common.conversation.Conversation;

/** Called inside the transaction that records the change, for conversations of every kind. */
public interface RequestListener {
    /** Called again for each further question of the same request. */
    void asked(Conversation conversation, Request request);

    /** May be called a second time with {@code ELSEWHERE}, if the decision reached OpenCode too late. */
    void resolved(Conversation conversation, Request request, Request.Resolution resolution);
}
