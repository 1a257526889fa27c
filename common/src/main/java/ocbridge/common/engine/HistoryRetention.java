package ocbridge.common.engine;

import java.util.List;
import ocbridge.common.budget.SpendingStore;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionNoteStore;
import ocbridge.common.request.AuditLog;
import ocbridge.common.request.RequestStore;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.turn.TurnStore;

/** What the core keeps of the past. Rows that belong to a turn or a conversation are deleted with it. */
public final class HistoryRetention {
    static final Retention TURNS = TurnStore.RETENTION;
    static final Retention TURTLES = ConversationStore.turtleRetention(TurnStore.HAS_NO_TURN);

    private HistoryRetention() {}

    public static void enforce(Database database, Scheduler scheduler) {
        List.of(
                        TURNS,
                        TURTLES,
                        RequestStore.RETENTION,
                        SessionNoteStore.RETENTION,
                        AuditLog.RETENTION,
                        SpendingStore.RETENTION,
                        SpendingStore.METER_RETENTION)
                .forEach(retention -> retention.enforce(database, scheduler));
    }
}
