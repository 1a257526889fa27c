package ocbridge.common.away;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Prompting;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.Usage;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.WhenBusy;

/** Decides what the end of each turn means for its away run. */
final class AwayTransport implements Transport {
    private static final int MAX_TURNS = 50;

    private final AwayStore runs;
    private final Conversations conversations;
    private final List<AwayListener> listeners;
    private final Prompting prompting;
    private final Language language;
    private final Runnable onTurnEnd;
    private final Map<ConversationId, String> activities = new ConcurrentHashMap<>();

    AwayTransport(
            AwayStore runs,
            Conversations conversations,
            List<AwayListener> listeners,
            Prompting prompting,
            Language language,
            Runnable onTurnEnd) {
        this.conversations = conversations;
        this.listeners = listeners;
        this.runs = runs;
        this.prompting = prompting;
        this.language = language;
        this.onTurnEnd = onTurnEnd;
    }

    String activity(ConversationId run) {
        return activities.getOrDefault(run, "");
    }

    @Override
    public ToolPolicy tools(Conversation conversation, Turn turn) {
        return runs.findLive(conversation.id()).map(run -> run.policy().tools()).orElse(new ToolPolicy.NoTools());
    }

    @Override
    public String topic(Conversation conversation, String prompt) {
        return runs.find(conversation.id()).map(AwayRun::ticket).orElse("");
    }

    @Override
    public Set<String> audience(Conversation conversation, Turn turn) {
        return runs.find(conversation.id()).map(AwayRun::origin).flatMap(conversations::find).stream()
                .flatMap(origin -> listeners.stream().flatMap(listener -> listener.readers(origin).stream()))
                .collect(Collectors.toSet());
    }

    @Override
    public boolean acceptsNotices() {
        return true;
    }

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        if (outcome instanceof Outcome.Done done) {
            runs.noteEnding(conversation.id(), AwayRun.Ending.DONE, done.reply());
        } else if (!(outcome instanceof Outcome.Failed failed)) {
            runs.noteEnding(conversation.id(), AwayRun.Ending.STOPPED, "");
        } else if (failed.failure().kind() == Failure.Kind.TOOL_DENIED
                && runs.findLive(conversation.id()).isPresent()
                && conversation.turns() < MAX_TURNS) {
            // After one refusal, OpenCode denies the step's other requests with no reason, which ends the turn.
            prompting
                    .prompt(
                            Actor.AWAY_POLICY,
                            conversation,
                            "after " + turn.id(),
                            AwayPrompts.continueAfterRefusals(runs.refusals(conversation.id())),
                            List.of(),
                            WhenBusy.QUEUE)
                    .orElseThrow();
        } else if (failed.failure().kind() == Failure.Kind.EMPTY_REPLY
                && runs.findLive(conversation.id())
                        .filter(run -> new WorkFiles(run.folder())
                                .handoffNewerThan(run.oldHandoff())
                                .isPresent())
                        .isPresent()) {
            runs.noteEnding(conversation.id(), AwayRun.Ending.DONE, "");
        } else {
            runs.noteEnding(
                    conversation.id(),
                    AwayRun.Ending.FAILED,
                    (Phrase.of(failed.failure().kind())
                                            .in(language, failed.failure().detail()) + "\n\n" + failed.partialReply())
                            .strip());
        }
        activities.remove(conversation.id());
        onTurnEnd.run();
    }

    @Override
    public void progressed(Conversation conversation, Turn turn, Activity activity) {
        activities.put(conversation.id(), requireNonNullElse(activity.tool(), ""));
    }
}
