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

    private static final int ROUNDS = 3;
    private static final int REMEMBERED = 24;
    private static final int SAMPLE_LENGTH = 200;

    /** A shorter message, such as "ok", turns up inside honest prompts. It counts only as a whole. */
    private static final int TELLING_LENGTH = 8;

    private static final Duration WINDOW = Duration.ofSeconds(20);

    private record Said(String sample, Instant at) {
        boolean isIn(String text) {
            return sample.length() < TELLING_LENGTH ? text.equals(sample) : text.contains(sample);
        }
    }

    private static final class Exchange {
        final Deque<Said> said = new ArrayDeque<>();
        final Map<UserId, Integer> echoes = new HashMap<>();
    }

    private final Scheduler clock;
    private final Map<RoomId, Exchange> rooms = new HashMap<>();

    public EchoGuard(Scheduler clock) {
        this.clock = clock;
    }

    synchronized void said(RoomId room, String body) {
        Deque<Said> said = rooms.computeIfAbsent(room, unused -> new Exchange()).said;
        said.addFirst(new Said(Texts.head(body.strip(), SAMPLE_LENGTH), clock.now()));
        if (said.size() > REMEMBERED) {
            said.removeLast();
        }
    }

    synchronized Verdict heard(RoomId room, UserId sender, String text) {
        Exchange exchange = rooms.get(room);
        if (exchange == null) {
            return Verdict.GENUINE;
        }
        exchange.said.removeIf(said -> clock.hasPassed(WINDOW, said.at()));
        if (exchange.said.stream().noneMatch(said -> said.isIn(text))) {
            exchange.echoes.remove(sender);
            return Verdict.GENUINE;
        }
        int echoes = exchange.echoes.merge(sender, 1, Integer::sum);
        if (echoes <= ROUNDS) {
            return Verdict.GENUINE;
        }
        return echoes == ROUNDS + 1 ? Verdict.LOOP_FOUND : Verdict.LOOPING;
    }

    synchronized void forget(RoomId room) {
        rooms.remove(room);
    }
}
