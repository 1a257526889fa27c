package ocbridge.common.action;

import java.util.List;
import java.util.Optional;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Ask;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestLifecycle;
import ocbridge.common.request.RequestStore;

/** Answers permissions and questions. A decision is only stored here, in the caller's transaction, and the first one wins. */
public final class Deciding {
    public enum Result {
        STORED,
        TOO_LATE,
        /** An approval of a question, or an answer to a permission. */
        WRONG_KIND,
        /** A turtle approves nothing. Its requests, and those of a distrusted conversation, are approved one by one. */
        NOT_PERMITTED
    }

    private final RequestStore store;
    private final RequestLifecycle requests;
    private final ConversationStore conversations;

    public Deciding(RequestStore store, RequestLifecycle requests, ConversationStore conversations) {
        this.store = store;
        this.requests = requests;
        this.conversations = conversations;
    }

    /** Oldest first. */
    public List<Request> open(ConversationId conversation) {
        return store.open(conversation);
    }

    public List<Request> openOn(String board) {
        return store.openOn(board);
    }

    public Optional<Request> findOpen(long id) {
        return store.findOpen(id);
    }

    public int countOpen() {
        return store.countOpen();
    }

    public boolean takesGrants(Conversation conversation) {
        return requests.takesGrants(conversation);
    }

    public void revokeGrants(ConversationId conversation) {
        requests.revokeGrants(conversation);
    }

    public Result allow(Actor actor, Request request) {
        return approve(actor, request, Request.Resolution.ALLOWED);
    }

    /** Its patterns are granted once the agent has the approval. */
    public Result always(Actor actor, Request request) {
        requireDecider(actor);
        return takesGrants(conversations.get(request.conversation()))
                ? approve(actor, request, Request.Resolution.ALWAYS)
                : Result.NOT_PERMITTED;
    }

    private Result approve(Actor actor, Request request, Request.Resolution resolution) {
        requireDecider(actor);
        boolean mayApprove = switch (actor.kind()) {
            case MATRIX_USER, ADMIN, AWAY_RUN -> true;
            case MATRIX_MEMBER, TURTLE_TOKEN, BRIDGE -> false;
        };
        if (!mayApprove) {
            return Result.NOT_PERMITTED;
        }
        return request.ask() instanceof Ask.Permission
                ? result(requests.resolve(request, resolution, "", actor))
                : Result.WRONG_KIND;
    }

    /** With a reason, the agent reads it and goes on. With none, the turn ends. */
    public Result deny(Actor actor, Request request, String reason) {
        requireDecider(actor);
        return result(requests.resolve(request, Request.Resolution.DENIED, reason, actor));
    }

    /** Answers the request's {@link Request#nextQuestion}. */
    public Result answer(Actor actor, Request request, List<String> choice) {
        // Free text would steer a turn that runs under an owner's rules.
        boolean onlyPicks = request.nextQuestion().stream()
                .flatMap(question -> question.options().stream())
                .map(Ask.Option::label)
                .toList()
                .containsAll(choice);
        if (actor.isMember() && !onlyPicks && !requests.isForMember(request.conversation())) {
            Right.ANSWER_OWNER.require(actor);
        }
        return request.nextQuestion().isEmpty() ? Result.WRONG_KIND : result(requests.answer(request, choice, actor));
    }

    /** A turtle is told with a result instead. */
    private static void requireDecider(Actor actor) {
        if (actor.isMatrixUser()) {
            Right.DECIDE.require(actor);
        }
    }

    private static Result result(boolean first) {
        return first ? Result.STORED : Result.TOO_LATE;
    }
}
