package ocbridge.common.away;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Stopping;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.FileChanges;
import ocbridge.common.agent.Transcript;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Turn;

/** Ends runs at their limits, and reports those whose turn is over. It works from what is stored, so a restart loses nothing. */
record AwayRunMonitor(
        Database database,
        AwayStore runs,
        Conversations conversations,
        TurnQueries turns,
        Stopping stopping,
        AwaySettings limits,
        Scheduler clock,
        AwayDelivery delivery) {
    private static final int MESSAGES_SEARCHED = 500;

    void check(AwayRun run) {
        if (turns.unfinished(run.id()).isEmpty()) {
            runs.find(run.id()).ifPresent(this::finish);
        } else if (run.ending() == null) {

            if (clock.hasPassed(limits.maxTime(), run.createdAt())) {
                end(run, AwayRun.Ending.TIME_LIMIT);
            } else if (cost(run) >= limits.maxCost()) {
                end(run, AwayRun.Ending.COST_LIMIT);
            }
        }
    }

    void end(AwayRun run, AwayRun.Ending ending) {
        database.atomically(() -> {
            if (!turns.pending(run.id()).isEmpty()) {
                runs.noteEnding(run.id(), ending, "");
                stopping.stop(Actor.AWAY_POLICY, conversations.get(run.id()));
            }
        });
    }

    private void finish(AwayRun run) {
        WorkFiles files = new WorkFiles(run.folder());
        Optional<String> handoff = files.handoffNewerThan(run.oldHandoff());
        AwayRun.Ending ending = requireNonNullElse(run.ending(), AwayRun.Ending.FAILED);
        AwayReport draft = new AwayReport(
                ending == AwayRun.Ending.DONE && handoff.isPresent() ? AwayRun.Ending.HANDOFF : ending,
                handoff.orElse(run.lastWords()),
                clock.since(run.createdAt()).toSeconds(),
                cost(run),
                changes(run).orElse(null),
                refused(run),
                delivery.branchOf(run));
        if (handoff.isPresent()) {
            boolean failed = ending == AwayRun.Ending.FAILED;
            delivery.close(run, failed ? draft.withText(run.lastWords() + "\n\n" + draft.text()) : draft);
        } else if (ending == AwayRun.Ending.DONE) {
            files.replaceHandoff(Optional.empty());
            delivery.close(run, draft);
        } else {
            String ours = AwayPrompts.handoff(run, draft, notesLeft(run, files), limits.language());
            files.replaceHandoff(Optional.of(ours));
            delivery.close(run, draft.withText(ours));
        }
    }

    /** A resumed run that got nowhere must not lose the handoff that it began from. */
    private Optional<String> notesLeft(AwayRun run, WorkFiles files) {
        return Stream.concat(
                        files.notesSince(run.createdAt()).stream(),
                        files.read(WorkFiles.HANDOFF).filter(old -> run.resumed()).stream())
                .reduce((notes, earlier) ->
                        notes + "\n\n" + Phrase.HANDOFF_EARLIER.in(limits.language()) + "\n\n" + earlier);
    }

    /** Falls back on the stored cost of the ended turns if the agent does not answer. */
    private double cost(AwayRun run) {
        return queryAgent(run, sent -> turns.cost(requireNonNull(sent.get(0).session())))
                .orElseGet(() -> conversations.get(run.id()).cost());
    }

    private Optional<List<AwayReport.Change>> changes(AwayRun run) {
        if (sentPrompts(run).isEmpty()) {
            return Optional.of(List.of());
        }
        return queryAgent(
                run,
                sent -> List.copyOf(sent.stream()
                        .flatMap(prompt -> turns.changes(prompt).stream())
                        // On v2 a turn that a refusal ended and the next one give the same diff.
                        .distinct()
                        .filter(change -> !change.file().startsWith(".opencode/work/"))
                        .collect(Collectors.toMap(
                                FileChanges.Change::file,
                                change -> new AwayReport.Change(change.file(), change.additions(), change.deletions()),
                                (first, then) -> new AwayReport.Change(
                                        first.file(),
                                        first.additions() + then.additions(),
                                        first.deletions() + then.deletions()),
                                TreeMap::new))
                        .values()));
    }

    /** What the agent's own rules denied never came to us as a request. */
    private List<AwayReport.Refused> refused(AwayRun run) {
        Stream<AwayReport.Refused> denied = queryAgent(
                        run, sent -> turns.transcript(requireNonNull(sent.get(0).session()), MESSAGES_SEARCHED))
                .orElse(Transcript.EMPTY)
                .entries()
                .stream()
                .flatMap(entry -> entry instanceof Transcript.ToolCall call && call.deniedByRule()
                        ? Stream.of(new AwayReport.Refused(
                                call.name() + " " + call.subject(), Phrase.REFUSAL_BY_RULE.in(limits.language())))
                        : Stream.empty());
        return Stream.concat(runs.refusals(run.id()).stream(), denied)
                .distinct()
                .toList();
    }

    private <T> Optional<T> queryAgent(AwayRun run, Function<List<Turn>, T> question) {
        try {
            return Optional.of(sentPrompts(run)).filter(sent -> !sent.isEmpty()).map(question);
        } catch (BridgeException e) {
            return Optional.empty();
        }
    }

    /** The run's prompts that reached the agent, oldest first. */
    private List<Turn> sentPrompts(AwayRun run) {
        return turns.latest(run.id(), Integer.MAX_VALUE).stream()
                .filter(turn -> turn.session() != null && turn.task() == Turn.Task.PROMPT)
                .sorted(Comparator.comparingLong(turn -> turn.id().value()))
                .toList();
    }
}
