package ocbridge.common.turn;

import java.util.List;
import java.util.function.Consumer;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.Conversations;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.Attachment;
import ocbridge.common.opencode.MessageId;
import ocbridge.common.storage.Database;
import ocbridge.common.text.BodyLog;

/**
 * What a transport may ask for. Each call only writes to the database, and joins the caller's transaction; the watcher
 * does the rest from what is stored.
 */
public final class Turns {
    public enum WhenBusy {
        REJECT,
        QUEUE
    }

    private final Database database;
    private final Conversations conversations;
    private final TurnStore store;
    private final int maxQueued;
    private final Consumer<Turn> wake;

    public Turns(Database database, Conversations conversations, TurnStore store, int maxQueued, Consumer<Turn> wake) {
        this.database = database;
        this.conversations = conversations;
        this.store = store;
        this.maxQueued = maxQueued;
        this.wake = wake;
    }

    /**
     * Stores a prompt, which from then on gets exactly one outcome. The same source again gives the same turn.
     *
     * @throws BridgeException {@code BUSY}, {@code QUEUE_FULL} or {@code TOO_LARGE}, having stored nothing
     */
    public Turn accept(ConversationId conversation, String source, String prompt, WhenBusy whenBusy) {
        return accept(conversation, source, prompt, List.of(), whenBusy);
    }

    public Turn accept(
            ConversationId conversation,
            String source,
            String prompt,
            List<Attachment> attachments,
            WhenBusy whenBusy) {
        return accept(conversation, source, Turn.Task.PROMPT, prompt, attachments, whenBusy);
    }

    /** Like a prompt, but it never waits in line: what was checked about the command could change meanwhile. */
    public Turn acceptCommand(ConversationId conversation, String source, String name, String arguments) {
        return accept(conversation, source, Turn.Task.COMMAND, name + "\n" + arguments, List.of(), WhenBusy.REJECT);
    }

    public Turn acceptCompaction(ConversationId conversation, String source) {
        return accept(conversation, source, Turn.Task.COMPACT, "", List.of(), WhenBusy.REJECT);
    }

    private Turn accept(
            ConversationId conversation,
            String source,
            Turn.Task task,
            String prompt,
            List<Attachment> attachments,
            WhenBusy whenBusy) {
        return database.transaction(db -> store.find(conversation, source).orElseGet(() -> {
            int ahead = pending(conversation).size();
            if (ahead > 0 && whenBusy == WhenBusy.REJECT) {
                throw new BridgeException(Failure.Kind.BUSY);
            }
            if (ahead > maxQueued) {
                throw new BridgeException(Failure.Kind.QUEUE_FULL, Integer.toString(maxQueued));
            }
            Turn turn = store.add(conversation, source, task, MessageId.generate(), prompt);
            Attachment.withinLimit(attachments.iterator()).forEach(attachment -> store.attach(turn, attachment));
            conversations.touch(conversation);
            db.afterCommit(() -> {
                BodyLog.log("prompt of turn " + turn.id(), prompt);
                wake.accept(turn);
            });
            return turn;
        }));
    }

    /** Changes a prompt that still waits, and no other. */
    public void reword(ConversationId conversation, String source, String prompt) {
        database.update(
                "UPDATE turn SET prompt = ? WHERE conversation_id = ? AND source = ? AND state = 'QUEUED' AND task = 'PROMPT'",
                prompt,
                conversation.value(),
                source);
    }

    /** The running turn, then those that wait. One that is being stopped no longer counts: a new prompt may follow it. */
    public List<Turn> pending(ConversationId conversation) {
        return store.unfinished(conversation).stream()
                .filter(turn -> !turn.stopRequested())
                .toList();
    }

    /** Ends the waiting turns now, and the running one once OpenCode lets go of it. Returns them as they were. */
    public List<Turn> stop(ConversationId conversation) {
        return database.transaction(db -> {
            List<Turn> pending = pending(conversation);
            pending.forEach(this::stop);
            return pending;
        });
    }

    public void stop(Turn turn) {
        database.atomically(() -> store.find(turn.id())
                .filter(stored -> !stored.isFinished())
                .ifPresent(stored -> {
                    store.requestStop(stored);
                    if (stored.state() == Turn.State.QUEUED) {
                        store.end(stored, new Outcome.Stopped());
                    }
                    Turn stopped = store.find(stored.id()).orElseThrow();
                    database.afterCommit(() -> wake.accept(stopped));
                }));
    }

    /** Stops the conversation and forgets its session, so that the next prompt starts afresh. */
    public List<Turn> reset(ConversationId conversation) {
        return database.transaction(db -> {
            List<Turn> stopped = stop(conversation);
            conversations.bind(conversation, null);
            return stopped;
        });
    }
}
