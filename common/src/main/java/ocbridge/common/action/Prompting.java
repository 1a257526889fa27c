package ocbridge.common.action;

import java.util.List;
import java.util.regex.Pattern;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.MessageId;
import ocbridge.common.budget.Budgets;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.engine.Engines;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;
import ocbridge.common.text.BodyLog;
import ocbridge.common.turn.AdminAction;
import ocbridge.common.turn.AttachmentStore;
import ocbridge.common.turn.RetryStore;
import ocbridge.common.turn.SteerStore;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.TurnStore;
import ocbridge.common.turn.WhenBusy;
import org.jspecify.annotations.Nullable;

/** Starts turns. Each call only writes to the database, and joins the caller's transaction; the engine does the rest. */
public final class Prompting {
    // One backtick is enough for a shell substitution: the template, or a replacement pattern, may supply the rest.
    private static final Pattern MAY_FORM_SHELL = Pattern.compile("`|\\$['&]");

    /** @param shown how it reads to the conversation's other users
     * @param announcement set if nobody typed it just now */
    private record Draft(
            Turn.Task task,
            String prompt,
            String shown,
            List<Attachment> files,
            @Nullable Sentence announcement) {
        Draft(Turn.Task task, String prompt, String shown, List<Attachment> files) {
            this(task, prompt, shown, files, null);
        }
    }

    private final Database database;
    private final ConversationStore conversations;
    private final TurnStore turns;
    private final SteerStore steers;
    private final AttachmentStore attachments;
    private final Transports transports;
    private final Engines engines;
    private final Budgets budgets;
    private final ApprovalMode approvals;
    private final int maxQueued;

    public Prompting(
            Database database,
            ConversationStore conversations,
            TurnStore turns,
            SteerStore steers,
            AttachmentStore attachments,
            Transports transports,
            Engines engines,
            Budgets budgets,
            ApprovalMode approvals,
            int maxQueued) {
        this.budgets = budgets;
        this.database = database;
        this.conversations = conversations;
        this.turns = turns;
        this.steers = steers;
        this.attachments = attachments;
        this.transports = transports;
        this.engines = engines;
        this.approvals = approvals;
        this.maxQueued = maxQueued;
    }

    /**
     * @param source what the prompt came as, such as a Matrix event id. The same source again gives the same turn
     * @throws BridgeException {@code BUSY}, {@code QUEUE_FULL} or {@code TOO_LARGE}, having stored nothing
     */
    public PromptResult prompt(
            Actor actor,
            Conversation conversation,
            String source,
            String text,
            List<Attachment> files,
            WhenBusy whenBusy) {
        if (!files.isEmpty() && !conversation.kind().isTrusted()) {
            return PromptResult.Refused.FILES_NOT_ALLOWED;
        }
        return accept(actor, conversation, source, new Draft(Turn.Task.PROMPT, text, text, files), whenBusy);
    }

    /** For a routine or a script. The prompt queues if the conversation is busy, and its users are shown the announcement. */
    public PromptResult announce(
            Actor actor, Conversation conversation, String source, String text, Sentence announcement) {
        return accept(
                actor,
                conversation,
                source,
                new Draft(Turn.Task.PROMPT, text, text, List.of(), announcement),
                WhenBusy.QUEUE);
    }

    /** Whether a turn that began now could be shown to the conversation's users. */
    public boolean canReport(Conversation conversation) {
        return transports.serves(conversation.kind())
                && transports.of(conversation.kind()).canReport(conversation);
    }

    /**
     * For a caller that must make a session before it can prompt.
     *
     * @throws BudgetSpent as a prompt would
     */
    public void requireBudget(Actor actor) {
        budgets.require(actor);
    }

    /** A command is never queued, since what was checked about the command could change meanwhile. */
    public PromptResult run(
            Actor actor,
            Conversation conversation,
            String source,
            AgentCommands.AgentCommand command,
            String arguments) {
        Right.RUN.require(actor);
        boolean mustAsk =
                approvals == ApprovalMode.ASK || !conversation.kind().isTrusted() || transports.distrusts(conversation);
        if (mustAsk && runsUnasked(command, arguments)) {
            return PromptResult.Refused.RUNS_UNASKED;
        }
        String typed = ("/" + command.name() + " " + arguments).strip();
        return accept(
                actor,
                conversation,
                source,
                new Draft(Turn.Task.COMMAND, command.name() + "\n" + arguments, typed, List.of()),
                WhenBusy.REJECT);
    }

    /** OpenCode puts the arguments into the template first, and then runs what stands in {@code !`…`}. */
    static boolean runsUnasked(AgentCommands.AgentCommand command, String arguments) {
        String unquoted = arguments.replaceAll("[\"']", "");
        return command.runsUnasked()
                || MAY_FORM_SHELL.matcher(arguments).find()
                || command.unaskingAgents().stream().anyMatch(agent -> unquoted.contains("@" + agent));
    }

    public PromptResult compact(Actor actor, Conversation conversation, String source) {
        Right.SESSION.require(actor);
        if (conversation.session() == null && turns.pending(conversation.id()).isEmpty()) {
            return PromptResult.Refused.NOTHING_TO_COMPACT;
        }
        return accept(
                actor, conversation, source, new Draft(Turn.Task.COMPACT, "", "/compact", List.of()), WhenBusy.REJECT);
    }

    public boolean wasAccepted(ConversationId conversation, String source) {
        return turns.find(conversation, source).isPresent();
    }

    /** Changes a prompt that still waits, and no other. */
    public void reword(TurnId turn, String text) {
        turns.reword(turn, text);
    }

    private PromptResult accept(Actor actor, Conversation conversation, String source, Draft draft, WhenBusy whenBusy) {
        if (!transports.serves(conversation.kind())) {
            return PromptResult.Refused.TRANSPORT_OFF;
        }
        Transport transport = transports.of(conversation.kind());
        if (conversation.session() == null && !transport.acceptsNotices()) {
            return PromptResult.Refused.SESSION_RESET;
        }
        if (conversation.kind() == Conversation.Kind.AWAY && actor.kind() != Actor.Kind.AWAY_RUN) {
            return PromptResult.Refused.UNATTENDED;
        }
        return database.transaction(db -> {
            List<Turn> pending = turns.pending(conversation.id());
            int ahead = pending.size();
            Turn turn = turns.find(conversation.id(), source).orElseGet(() -> {
                // An away run goes on inside the transaction that ends its turn, which must not fail. It is stopped
                // instead.
                if (!actor.equals(Actor.AWAY_POLICY)) {
                    requireBudget(actor);
                }
                requireQueueSpace(ahead, whenBusy);
                Turn added = store(actor, conversation.id(), source, draft);
                if (whenBusy == WhenBusy.STEER && ahead > 0) {
                    steers.markAsSteer(added, pending.get(0));
                }
                if (draft.announcement() != null) {
                    transport.announced(conversation, added, ahead, draft.announcement());
                } else if (actor.kind() == Actor.Kind.ADMIN) {
                    transport.adminActed(conversation, new AdminAction.Prompted(added, draft.shown()));
                }
                return added;
            });
            return new PromptResult.Accepted(turn, ahead);
        });
    }

    private void requireQueueSpace(int ahead, WhenBusy whenBusy) {
        if (ahead > 0 && whenBusy == WhenBusy.REJECT) {
            throw new BridgeException(Failure.Kind.BUSY);
        }
        if (ahead > maxQueued) {
            throw new BridgeException(Failure.Kind.QUEUE_FULL, Integer.toString(maxQueued));
        }
    }

    private Turn store(Actor actor, ConversationId conversation, String source, Draft draft) {
        Turn turn = turns.add(conversation, source, draft.task(), MessageId.generate(), draft.prompt(), actor);
        Attachment.withinLimit(draft.files().iterator()).forEach(file -> attachments.add(turn, file));
        new RetryStore(database).keep(turn, draft.prompt());
        conversations.touch(conversation);
        database.afterCommit(() -> {
            BodyLog.log("prompt of turn " + turn.id(), draft.prompt());
            engines.wake(turn);
        });
        return turn;
    }
}
