package ocbridge.console.chat;

import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Session;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.console.live.LivePages;

/** Keeps the few transcripts that are being watched, so that more tabs do not mean more calls to the agent. */
final class TranscriptCache {
    private static final int MAX_WINDOWS = 8;

    /** @param from the id of the first entry if there are earlier ones. An open page keeps its top as it grows */
    private record Key(Session session, int messages, String from) {}

    private final TurnQueries turns;
    private final LivePages pages;
    private final Scheduler scheduler;
    private final Recent<Key, TranscriptWindow> windows = new Recent<>(MAX_WINDOWS);

    TranscriptCache(TurnQueries turns, LivePages pages, Scheduler scheduler) {
        this.turns = turns;
        this.pages = pages;
        this.scheduler = scheduler;
    }

    /** One that has read nothing yet, and that is not kept. */
    TranscriptWindow unread(Session session, int messages) {
        return new TranscriptWindow(
                count -> turns.transcript(session, count), messages, scheduler, () -> pages.wake(session.id()));
    }

    TranscriptWindow shared(Session session, int messages, String from) {
        return shared(session, messages, from, unread(session, messages));
    }

    TranscriptWindow shared(Session session, int messages, String from, TranscriptWindow ifAbsent) {
        return windows.findOrAdd(new Key(session, messages, from), () -> ifAbsent);
    }
}
