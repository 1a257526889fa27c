package ocbridge.common.storage;

import java.time.Duration;
import ocbridge.common.schedule.Scheduler;

/** What the core keeps of the past. Rows that hang off a turn or a conversation go with it. */
public final class History {
    /**
     * Two kinds of ended turn are still consulted: those that tell a background job's turn from a known one, and an
     * abandoned one, until the next prompt has cleared up after it in OpenCode.
     */
    static final Retention TURNS = Retention.ofHistory("turn", "ended_at", """
            r.conversation_id NOT IN (SELECT id FROM conversation WHERE awaited_until IS NOT NULL)
            AND (r.failure IS NULL OR r.failure NOT IN ('CUT_OFF', 'STOP_UNCONFIRMED') OR r.session_id IS NULL
                 OR EXISTS (SELECT 1 FROM turn later
                            WHERE later.conversation_id = r.conversation_id AND later.id > r.id
                              AND later.session_id IS NOT NULL AND later.ended_at IS NOT NULL))""");

    /** One that still has a turn stays, or a looping turtle could push out other tokens' jobs and request keys. */
    static final Retention TURTLES = new Retention("conversation", "last_used_at", """
            r.kind = 'TURTLE' AND r.awaited_until IS NULL
            AND NOT EXISTS (SELECT 1 FROM turn WHERE conversation_id = r.id)""", Duration.ofDays(90), 10_000);

    private History() {}

    public static void keepBounded(Database database, Scheduler scheduler) {
        TURNS.enforce(database, scheduler);
        TURTLES.enforce(database, scheduler);
    }
}
