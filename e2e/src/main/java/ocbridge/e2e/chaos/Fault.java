package ocbridge.e2e.chaos;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * One blow, and the restart that follows it.
 *
 * @param startUpKills for each further kill of the daemon as it starts again, how far into its start-up, from 0 to 1
 */
record Fault(Kind kind, Moment moment, Duration delay, List<Double> startUpKills) {
    /** Taken in turn, so that even a short run meets the first ones. */
    private static final List<Moment> KILL_MOMENTS =
            List.of(Moment.SEND_TAKEN, Moment.REQUEST_OPEN, Moment.ANY_TIME, Moment.MODEL_ASKED, Moment.MODEL_DONE);

    enum Kind {
        KILL_DAEMON,
        KILL_DAEMON_AND_AGENT,
        KILL_AGENT,
        TERMINATE_AGENT,
        KILL_SYNAPSE,
        TERMINATE_SYNAPSE,
        /** The homeserver takes a message, and its response is lost. */
        DROP_RESPONSE
    }

    /** Kills the daemon exactly this many times, with other faults in proportion and at least one for each server. */
    static List<Fault> plan(int kills, Random random) {
        List<Fault> faults = new ArrayList<>();
        for (int left = kills; left > 0; left--) {
            List<Double> startUpKills = List.of();
            if (faults.size() % 3 == 0 && left > 1) {
                startUpKills = List.of(random.nextDouble());
                left--;
            }
            Kind kind = faults.size() % 10 == 9 ? Kind.KILL_DAEMON_AND_AGENT : Kind.KILL_DAEMON;
            Moment moment = KILL_MOMENTS.get(faults.size() % KILL_MOMENTS.size());
            faults.add(new Fault(kind, moment, moment.randomDelay(random), startUpKills));
        }
        for (int round = 0; round < Math.max(1, kills / 10); round++) {
            faults.add(inMidTurn(Kind.KILL_AGENT, random));
            faults.add(inMidTurn(Kind.TERMINATE_AGENT, random));
            faults.add(inMidTurn(round % 2 == 0 ? Kind.KILL_SYNAPSE : Kind.TERMINATE_SYNAPSE, random));
            faults.add(new Fault(Kind.DROP_RESPONSE, Moment.SEND_TAKEN, Duration.ZERO, List.of()));
        }
        Collections.shuffle(faults, random);
        return faults;
    }

    private static Fault inMidTurn(Kind kind, Random random) {
        Moment moment = List.of(Moment.ANY_TIME, Moment.MODEL_ASKED, Moment.MODEL_DONE, Moment.REQUEST_OPEN)
                .get(random.nextInt(4));
        return new Fault(kind, moment, moment.randomDelay(random), List.of());
    }
}
