package ocbridge.common.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.TurnStore;

/** Gives a new conversation its backend: the least busy that is up. It probes only when there is a choice to make. */
public final class Placement {
    private final AtomicInteger picks = new AtomicInteger();

    private final Database database;
    private final ConversationStore conversations;
    private final TurnStore turns;
    private final Backends backends;
    private final ToolPolicy chatTools;

    /** @param chatTools the policy of rooms and console chats */
    public Placement(
            Database database,
            ConversationStore conversations,
            TurnStore turns,
            Backends backends,
            ToolPolicy chatTools) {
        this.database = database;
        this.conversations = conversations;
        this.turns = turns;
        this.backends = backends;
        this.chatTools = chatTools;
    }

    /** Where the next prompt goes, even if that was removed. Empty while it is left to several defaults. */
    public Optional<BackendName> nameOf(Conversation conversation) {
        return conversation
                .backend()
                .or(() -> Optional.of(backends.defaults())
                        .filter(defaults -> defaults.size() == 1)
                        .map(defaults -> defaults.get(0).name()));
    }

    /** Like {@link #nameOf}, and empty too if it was removed. */
    public Optional<Backend> known(Conversation conversation) {
        return nameOf(conversation).flatMap(backends::find);
    }

    /**
     * Places the conversation if it has no backend yet, so that what is listed or saved for it now holds for its first prompt.
     * May wait for probes.
     *
     * @throws BridgeException {@code BACKEND_REMOVED}, or {@code UPSTREAM_DOWN} if no default is up
     */
    public Backend require(Conversation conversation) {
        return backends.get(conversation
                .backend()
                .or(() -> place(conversation.id(), upForChats().join()))
                .orElseThrow(() -> new BridgeException(Failure.Kind.UPSTREAM_DOWN)));
    }

    /**
     * For a turtle or an away run, which cannot choose. A backend that is no default serves only if no default suits. May
     * wait for probes.
     *
     * @throws BridgeException {@code POLICY_UNENFORCEABLE} if none suits, or {@code UPSTREAM_DOWN} if none of those is up
     */
    public Backend pick(Predicate<Backend> suits) {
        List<Backend> candidates = filterOr(
                backends.defaults(),
                suits,
                backends.all().stream().filter(suits).toList());
        if (candidates.isEmpty()) {
            throw new BridgeException(
                    Failure.Kind.POLICY_UNENFORCEABLE,
                    backends.defaults().get(0).name().value());
        }
        return leastBusy(up(candidates).join()).orElseThrow(() -> new BridgeException(Failure.Kind.UPSTREAM_DOWN));
    }

    /** If no default can enforce the policy, the prompt is refused by the one that it is placed on. */
    CompletableFuture<List<Backend>> upForChats() {
        List<Backend> defaults = backends.defaults();
        return up(filterOr(defaults, backend -> backend.agent().canEnforce(chatTools), defaults));
    }

    /** Counts and stores in one transaction, so that each conversation of a burst sees those before it. Empty if none is up. */
    Optional<BackendName> place(ConversationId id, List<Backend> up) {
        return database.transaction(db -> {
            Conversation conversation = conversations.get(id);
            if (conversation.backend().isPresent()) {
                return conversation.backend();
            }
            Optional<BackendName> chosen = leastBusy(up).map(Backend::name);
            chosen.ifPresent(
                    name -> conversations.choose(id, conversation.choices().on(name)));
            return chosen;
        });
    }

    /** Those that answer promptly, or else the first to answer at all. */
    private CompletableFuture<List<Backend>> up(List<Backend> candidates) {
        if (candidates.size() == 1) {
            return CompletableFuture.completedFuture(candidates);
        }
        List<CompletableFuture<Optional<Backend>>> answers = candidates.stream()
                .map(backend -> backends.probe(backend)
                        .answersPromptly()
                        .thenApply(isUp -> Optional.of(backend).filter(unused -> isUp)))
                .toList();
        CompletableFuture<Optional<Backends.Answer>> first = backends.firstUp(candidates);
        return CompletableFuture.allOf(answers.toArray(CompletableFuture[]::new))
                .thenCompose(done -> {
                    List<Backend> prompt = answers.stream()
                            .flatMap(answer -> answer.join().stream())
                            .toList();
                    return prompt.isEmpty()
                            ? first.thenApply(answer -> answer.map(Backends.Answer::backend).stream()
                                    .toList())
                            : CompletableFuture.completedFuture(prompt);
                });
    }

    /** Equally busy ones take turns, so conversations that come one at a time spread too. */
    private Optional<Backend> leastBusy(List<Backend> up) {
        if (up.size() < 2) {
            return up.stream().findFirst();
        }
        Map<BackendName, Integer> busy = turns.busyByBackend();
        List<Backend> inTurn = new ArrayList<>(up);
        Collections.rotate(inTurn, -picks.getAndIncrement());
        return inTurn.stream().min(Comparator.comparing(backend -> busy.getOrDefault(backend.name(), 0)));
    }

    private static List<Backend> filterOr(List<Backend> among, Predicate<Backend> suits, List<Backend> otherwise) {
        List<Backend> suited = among.stream().filter(suits).toList();
        return suited.isEmpty() ? otherwise : suited;
    }
}
