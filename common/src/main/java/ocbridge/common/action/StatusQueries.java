package ocbridge.common.action;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.ContextUse;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.phrase.Sentence;

/** What a status adds to the database's facts. Git and the agent get a moment each, and what they do not say by then is left out. */
public record StatusQueries(Backends backends, Branching branching, Reviewing reviewing) {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** The branch, the files changed, and how full the context is. */
    public List<Sentence> of(Conversation conversation) {
        if (conversation.session() == null && conversation.branchFolder().isEmpty()) {
            return List.of();
        }
        List<CompletableFuture<Optional<Sentence>>> parts = List.of(
                soon(() -> Optional.of(branching.where(conversation))),
                soon(() ->
                        Optional.of(reviewing.work(Actor.BRIDGE, conversation).totals())),
                soon(() -> context(conversation)));
        return parts.stream().flatMap(part -> part.join().stream()).toList();
    }

    /** The last of those alone. */
    public Optional<Sentence> contextOf(Conversation conversation) {
        return soon(() -> context(conversation)).join();
    }

    private Optional<Sentence> context(Conversation conversation) {
        return Optional.ofNullable(conversation.session())
                .flatMap(session ->
                        backends.agentOf(session).ability(ContextUse.class).map(agent -> agent.contextOf(session)))
                .filter(tokens -> tokens.used() > 0)
                .map(tokens -> tokens.size() == 0
                        ? Phrase.STATUS_CONTEXT_UNBOUNDED.with(tokens.used())
                        : Phrase.STATUS_CONTEXT.with(
                                100 * tokens.used() / tokens.size(), tokens.used(), tokens.size()));
    }

    /** On a thread of its own, since a frozen backend may hold all of that backend's. */
    private static CompletableFuture<Optional<Sentence>> soon(Supplier<Optional<Sentence>> read) {
        return CompletableFuture.supplyAsync(read, task -> {
                    Thread thread = new Thread(task, "status");
                    thread.setDaemon(true);
                    thread.start();
                })
                .exceptionally(failure -> Optional.empty())
                .completeOnTimeout(Optional.empty(), PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }
}
