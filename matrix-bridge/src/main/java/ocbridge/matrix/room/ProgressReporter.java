package ocbridge.matrix.room;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.Usage;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;

/** Keeps a turn's receipt showing what the agent is doing, and at the end its duration and cost. */
public final class ProgressReporter {
    private static final Duration MIN_EDIT_INTERVAL = Duration.ofSeconds(2);
    private static final Duration MAX_EDIT_INTERVAL = Duration.ofSeconds(30);
    private static final int TEXT_SHOWN = 400;
    private static final int STEPS_SHOWN = 12;

    /** @param dueAt when the latest edit goes out, or went */
    private record Shown(String details, Instant dueAt) {}

    private final RoomMessenger messenger;
    private final Scheduler clock;
    private final Map<TurnId, Shown> shown = new ConcurrentHashMap<>();

    public ProgressReporter(RoomMessenger messenger, Scheduler clock) {
        this.messenger = messenger;
        this.clock = clock;
    }

    /** Edits count against the rate limit, so they get rarer as the turn goes on. One that is still waiting is replaced. */
    void show(Place place, Turn turn, Activity activity) {
        String details = details(activity);
        Shown last = shown.getOrDefault(turn.id(), new Shown("", turn.startedAt()));
        if (details.equals(last.details())) {
            return;
        }
        if (last.details().isEmpty()) {
            messenger.markReceiptStarted(place, turn);
        }

        Instant now = clock.now();
        Duration age = clock.since(turn.startedAt());
        Duration interval = Collections.max(
                List.of(MIN_EDIT_INTERVAL, Collections.min(List.of(age.dividedBy(10), MAX_EDIT_INTERVAL))));
        Instant dueAt = last.dueAt().isAfter(now)
                ? last.dueAt()
                : Collections.max(List.of(now, last.dueAt().plus(interval)));
        shown.put(turn.id(), new Shown(details, dueAt));
        messenger.editReceipt(
                place.room(),
                turn,
                messenger.words(Phrase.WORKING, Texts.duration(age)) + details,
                Duration.between(now, dueAt));
    }

    private static String details(Activity activity) {
        StringBuilder details = new StringBuilder();
        if (activity.tool() != null) {
            details.append("\n🔧 ").append(activity.tool());
        }
        for (Activity.Step step : activity.plan().stream().limit(STEPS_SHOWN).toList()) {
            String mark = switch (step.status()) {
                case DONE -> "\n☑ ";
                case RUNNING -> "\n▶ ";
                case PENDING -> "\n☐ ";
            };
            details.append(mark).append(Texts.oneLine(step.title(), 100));
        }
        String text = activity.text().strip();
        if (!text.isEmpty()) {
            String tail = Texts.tail(text, TEXT_SHOWN);
            details.append(tail.length() < text.length() ? "\n\n…" : "\n\n").append(tail);
        }
        return details.toString();
    }

    void finish(RoomId room, Turn turn, Outcome outcome, Usage usage) {
        shown.remove(turn.id());
        messenger.withdrawReceipt(room, turn);
        Phrase unfinished = outcome instanceof Outcome.Stopped ? Phrase.SUMMARY_STOPPED : Phrase.SUMMARY_FAILED;
        String summary = messenger.words(
                outcome instanceof Outcome.Done ? Phrase.SUMMARY_DONE : unfinished,
                Texts.duration(clock.since(turn.startedAt())),
                usage.tokens(),
                usage.cost());
        messenger.editReceipt(room, turn, summary, Duration.ZERO);
    }
}
