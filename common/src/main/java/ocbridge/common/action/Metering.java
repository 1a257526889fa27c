package ocbridge.common.action;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.Usage;
import ocbridge.common.budget.Budget;
import ocbridge.common.budget.BudgetPhrase;
import ocbridge.common.budget.Budgets;
import ocbridge.common.budget.SpendingStore;
import ocbridge.common.concurrent.KeyedExecutor;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.TurnListener;
import ocbridge.common.turn.TurnStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Charges each turn to whoever prompted it, and stops the turns whose budget is used up. A turn's reply leaves out what its
 * subagents cost, so the session's whole cost is read too: while it runs if a cap applies, and afterwards if it used a tool.
 */
public final class Metering implements TurnListener {
    private static final Logger LOG = LoggerFactory.getLogger(Metering.class);
    /** Sums of the same costs differ by their rounding. */
    private static final double LEAST_COST = 1e-9;

    private static final int MAX_MODEL_NAME = 200;

    private final Map<BackendName, KeyedExecutor<TurnId>> readers = new ConcurrentHashMap<>();
    private final Database database;
    private final Budgets budgets;
    private final SpendingStore spending;
    private final ConversationStore conversations;
    private final TurnStore turns;
    private final Backends backends;
    private final Transports transports;
    private final Stopping stopping;
    private final Branching branching;

    public Metering(
            Budgets budgets,
            ConversationStore conversations,
            TurnStore turns,
            Backends backends,
            Transports transports,
            Stopping stopping,
            Branching branching) {
        this.budgets = budgets;
        this.conversations = conversations;
        this.turns = turns;
        this.backends = backends;
        this.transports = transports;
        this.stopping = stopping;
        this.branching = branching;
        spending = budgets.spending();
        database = spending.database();
    }

    @Override
    public void progressed(Conversation conversation, Turn turn, Activity activity) {
        if (!budgets.of(actorOf(conversation, turn)).isEmpty()) {
            readSoon(turn, total -> countRunning(turn, total));
        }
    }

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        Session session = turn.session();
        if (session == null) {
            return;
        }
        Actor actor = actorOf(conversation, turn);
        SpendingStore.Meter meter = spending.meter(session.id());
        double cost = Math.max(meter.pending(), usage.cost());
        double counted = Math.max(meter.counted() + cost - meter.pending(), ownCost(conversation, session));
        boolean unpriced = cost == 0 && outcome instanceof Outcome.Done && turn.task() == Turn.Task.PROMPT;
        SpendingStore.Charge charge = new SpendingStore.Charge(
                SpendingStore.payerOf(actor),
                branching
                        .current(conversation)
                        .map(branch -> branch.project().toString())
                        .orElse(session.directory()),
                modelOf(conversation, session, usage),
                cost,
                unpriced);

        spend(conversation, actor, () -> {
            spending.set(session.id(), new SpendingStore.Meter(counted, 0), charge.payer());
            if ((cost > 0 || unpriced)
                    && spending.add(charge)
                    && !budgets.of(actor).isEmpty()) {
                warn(conversation, BudgetPhrase.NO_PRICE.with(charge.model()));
            }
        });
        if (meter.counted() == 0 && ownCost(conversation, session) - usage.cost() > LEAST_COST) {
            readSoon(turn, total -> spending.raise(session.id(), total));
        } else if (usage.toolParts() > 0) {
            readSoon(turn, total -> countEnded(conversation, session, actor, charge, total));
        }
    }

    private void countRunning(Turn turn, double total) {
        Session session = requireNonNull(turn.session());
        if (turns.find(turn.id()).map(Turn::isFinished).orElse(true)) {
            return;
        }
        Conversation conversation = conversations.get(turn.conversation());
        Actor actor = actorOf(conversation, turn);
        SpendingStore.Meter meter = spending.meter(session.id());
        if (meter.counted() == 0 && ownCost(conversation, session) > 0) {
            spending.set(session.id(), new SpendingStore.Meter(total, 0), SpendingStore.payerOf(actor));
            return;
        }
        double more = total - Math.max(meter.counted(), ownCost(conversation, session) + meter.pending());
        spend(conversation, actor, () -> {
            if (more > LEAST_COST) {
                spending.set(
                        session.id(),
                        new SpendingStore.Meter(total, meter.pending() + more),
                        SpendingStore.payerOf(actor));
            }
        });
    }

    private void countEnded(
            Conversation conversation,
            Session session,
            @Nullable Actor actor,
            SpendingStore.Charge charge,
            double total) {
        double more = total - spending.meter(session.id()).counted();
        if (more > LEAST_COST) {
            spend(conversation, actor, () -> {
                spending.raise(session.id(), total);
                spending.add(new SpendingStore.Charge(charge.payer(), charge.project(), charge.model(), more, false));
            });
        }
    }

    /** Records cost, then warns or stops as the actor's budgets demand. */
    private void spend(Conversation conversation, @Nullable Actor actor, Runnable record) {
        List<Budget> before = budgets.of(actor);
        record.run();
        List<Budget> after = before.isEmpty() ? before : budgets.of(actor);
        Set<ConversationId> stopped = after.stream().anyMatch(Budget::isSpent) ? stopUnpaid() : Set.of();
        for (int i = 0; i < after.size() && !stopped.contains(conversation.id()); i++) {
            if ((after.get(i).isNearlySpent() && !before.get(i).isNearlySpent())
                    || (after.get(i).isSpent() && !before.get(i).isSpent())) {
                warn(conversation, BudgetPhrase.WARNING.with(after.get(i).summary()));
            }
        }
    }

    private Set<ConversationId> stopUnpaid() {
        Set<ConversationId> told = new HashSet<>();
        for (Turn head : turns.heads()) {
            Conversation conversation = conversations.get(head.conversation());
            for (Turn turn : turns.pending(conversation.id())) {
                budgets.refusalOf(actorOf(conversation, turn)).ifPresent(refusal -> {
                    if (told.add(conversation.id())) {
                        warn(conversation, BudgetPhrase.STOPPING.with(refusal.reason()));
                    }
                    stopping.stop(turn.id());
                });
            }
        }
        return told;
    }

    /** A turtle or an away run has nobody to read it, so it is logged too. */
    private void warn(Conversation conversation, Sentence warning) {
        transports.inform(conversation, List.of(warning));
        database.afterCommit(() -> LOG.warn("Conversation {}: {}", conversation.id(), warning.in(Language.EN)));
    }

    /** A member pays for their background jobs, and an away run's later prompts go to its starter. */
    private @Nullable Actor actorOf(Conversation conversation, Turn turn) {
        if (turn.isUnprompted()) {
            return turns.memberBehind(turn).orElse(null);
        }
        return Actor.AWAY_POLICY.equals(turn.actor())
                ? turns.find(conversation.id(), conversation.address())
                        .orElse(turn)
                        .actor()
                : turn.actor();
    }

    /** All that is known of a session from before its meter, such as one begun at the desk. Its first read is then charged to nobody. */
    private static double ownCost(Conversation conversation, Session session) {
        return session.equals(conversation.session()) ? conversation.cost() : 0;
    }

    private static String modelOf(Conversation conversation, Session session, Usage usage) {
        return Texts.oneLine(
                Objects.toString(
                        usage.model(),
                        requireNonNullElse(
                                conversation.usedModel(), session.backend().value())),
                MAX_MODEL_NAME);
    }

    /** The read runs on the backend's threads, and its use in a transaction. */
    private void readSoon(Turn turn, DoubleConsumer use) {
        Session session = requireNonNull(turn.session());
        database.afterCommit(() -> backends.all().stream()
                .filter(backend -> backend.name().equals(session.backend()))
                .forEach(backend -> readers.computeIfAbsent(
                                backend.name(), name -> new KeyedExecutor<>(backend.scheduler()))
                        .run(turn.id(), () -> read(backend, session, use))));
    }

    private void read(Backend backend, Session session, DoubleConsumer use) {
        try {
            backend.agent()
                    .ability(SessionHistory.class)
                    .map(history -> history.cost(session))
                    .ifPresent(total -> database.atomically(() -> use.accept(total)));
        } catch (BridgeException e) {
            LOG.debug("The cost of session {} waits for the next read: {}", session.id(), e.getMessage());
        }
    }
}
