package ocbridge.common.action;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.AttachmentStore;
import ocbridge.common.turn.FailedPrompt;
import ocbridge.common.turn.RetryStore;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.WhenBusy;

/** Sends a failed prompt of the admin's again, or discards it. */
public final class Retrying {
    private final Database database;
    private final RetryStore store;
    private final AttachmentStore attachments;
    private final Prompting prompting;
    private final Choosing choosing;

    public Retrying(Database database, AttachmentStore attachments, Prompting prompting, Choosing choosing) {
        this.database = database;
        this.attachments = attachments;
        this.prompting = prompting;
        this.choosing = choosing;
        store = new RetryStore(database);
    }

    /**
     * The new turn replaces the failed prompt in one commit, so a second call runs nothing. May call the agent.
     *
     * @return empty if it was retried or discarded before
     * @throws BridgeException as {@link Prompting#prompt} does
     */
    public Optional<PromptResult> retry(Conversation conversation, TurnId turn) {
        return find(conversation.id(), turn)
                .map(failed -> resending(conversation, failed))
                .flatMap(resend ->
                        database.transaction(db -> find(conversation.id(), turn).map(stillFailed -> {
                            PromptResult result = resend.get();
                            if (result instanceof PromptResult.Accepted) {
                                store.drop(turn);
                            }
                            return result;
                        })));
    }

    public void discard(ConversationId conversation, TurnId turn) {
        database.atomically(() -> find(conversation, turn).ifPresent(failed -> store.drop(turn)));
    }

    /** A command is looked up and checked anew, which cannot be done inside the transaction. */
    private Supplier<PromptResult> resending(Conversation conversation, FailedPrompt failed) {
        String source = "retry " + failed.turn().value();
        if (failed.task() != Turn.Task.COMMAND) {
            return () -> prompting.prompt(
                    Actor.ADMIN, conversation, source, failed.prompt(), attachments.of(failed.turn()), WhenBusy.REJECT);
        }
        List<String> nameAndArguments = List.of(failed.prompt().split("\n", 2));
        AgentCommands.AgentCommand command = choosing.command(conversation, nameAndArguments.get(0))
                .orElseThrow(() -> new BridgeException(Failure.Kind.UNSUPPORTED, "/" + nameAndArguments.get(0)));
        return () -> prompting.run(Actor.ADMIN, conversation, source, command, nameAndArguments.get(1));
    }

    private Optional<FailedPrompt> find(ConversationId conversation, TurnId turn) {
        return store.failed(conversation).stream()
                .filter(failed -> failed.turn().equals(turn))
                .findFirst();
    }
}
