package ocbridge.common.watch;

import ocbridge.common.conversation.Conversations;
import ocbridge.common.opencode.OpenCode;
import ocbridge.common.schedule.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Sessions;
import ocbridge.common.turn.Surfaces;
import ocbridge.common.turn.TurnStore;

/** What the watcher and its steps work with. */
public record Parts(
        Database database,
        Conversations conversations,
        TurnStore store,
        Surfaces surfaces,
        Sessions sessions,
        OpenCode openCode,
        Patience patience,
        Scheduler scheduler) {}
