package ocbridge.common.turn;

import java.time.Duration;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.Usage;
import ocbridge.common.text.BodyLog;
import ocbridge.common.text.Texts;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** One line for each turn that ends. */
final class TurnLog {
    private static final Logger LOG = LoggerFactory.getLogger(TurnLog.class);

    private TurnLog() {}

    static void write(Turn turn, Outcome outcome, Usage usage, Duration took) {
        String reply = outcome instanceof Outcome.Done done ? done.reply() : "";
        Session session = turn.session();
        LOG.atLevel(outcome instanceof Outcome.Failed ? Level.WARN : Level.INFO)
                .log(
                        "turn={} {}={} session={} outcome={} ms={} replyChars={} reasoningParts={} toolParts={}",
                        turn.id(),
                        turn.kind().wireName(),
                        turn.conversation(),
                        session == null ? "-" : session.id(),
                        outcome instanceof Outcome.Failed failed ? failed.failure() : outcome.state(),
                        took.toMillis(),
                        Texts.length(reply),
                        usage.reasoningParts(),
                        usage.toolParts());
        BodyLog.log("reply of turn " + turn.id(), reply);
    }
}
