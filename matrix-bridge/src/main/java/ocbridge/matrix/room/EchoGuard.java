package ocbridge.matrix.room;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.text.Texts;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;

/** Ends the exchange with another allowed bot that repeats whatever it hears, which would spend money without end. */
public final class EchoGuard {
    enum Verdict {
        GENUINE,
        /** The echo at which the room should be told. */
        LOOP_FOUND,
        LOOPING
    }

    private static final int MAX_ECHOES = 3;
    private static final int MAX_REMEMBERED = 24;
    private static final int SAMPLE_LENGTH = 200;

    /** A shorter message, such as "ok", turns up inside genuine prompts, so it must match exactly. */
    private static final int MIN_SUBSTRING_LENGTH = 8;

    private static final Duration WINDOW = Duration.ofSeconds(20);

    private record SentMessage(String sample, Instant at) {
        boolean isIn(String text) {
            return sample.length() < MIN_SUBSTRING_LENGTH ? text.equals(sample) : text.contains(sample);
        }
    }

    private static final class RoomHistory {
        final Deque<SentMessage> said = new ArrayDeque<>();
        final Map<UserId, Integer> echoes = new HashMap<>();
    }

    private final Scheduler clock;
    private final Map<RoomId, RoomHistory> rooms = new HashMap<>();

    public EchoGuard(Scheduler clock) {
        this.clock = clock;
    }

    synchronized void said(RoomId room, String body) {
        Deque<SentMessage> said = rooms.computeIfAbsent(room, unused -> new RoomHistory()).said;
        said.addFirst(new SentMessage(Texts.head(body.strip(), SAMPLE_LENGTH), clock.now()));
        if (said.size() > MAX_REMEMBERED) {
            said.removeLast();
        }
    }

    synchronized Verdict check(RoomId room, UserId sender, String text) {
        RoomHistory history = rooms.get(room);
        if (history == null) {
            return Verdict.GENUINE;
        }
        history.said.removeIf(said -> clock.hasPassed(WINDOW, said.at()));
        if (history.said.stream().noneMatch(said -> said.isIn(text))) {
            history.echoes.remove(sender);
            return Verdict.GENUINE;
        }
        int echoes = history.echoes.merge(sender, 1, Integer::sum);
        if (echoes <= MAX_ECHOES) {
            return Verdict.GENUINE;
        }
        return echoes == MAX_ECHOES + 1 ? Verdict.LOOP_FOUND : Verdict.LOOPING;
    }

    synchronized void forget(RoomId room) {
        rooms.remove(room);
    }
}
