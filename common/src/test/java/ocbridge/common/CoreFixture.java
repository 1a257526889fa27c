package ocbridge.common;

import java.util.List;
import java.util.Map;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.Usage;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Turn;

/** The one place where tests call the constructors that gather the core's parts. */
public final class CoreFixture {
    private CoreFixture() {}

    /** A core with no OpenCode and no watcher at work, so its turns stay as they are stored. */
    public static Core unstarted(Database database, Map<String, String> settings) {
        CoreSettings read = CoreSettings.read(new SettingsReader(settings), null, List.of());
        ManualScheduler scheduler = new ManualScheduler();
        Core core = new Core(read, database, Backends.only(read.openCode(null, scheduler)), scheduler);
        core.attach(Conversation.Kind.ROOM, new SilentTransport(true));
        core.attach(Conversation.Kind.AWAY, new SilentTransport(true));
        core.attach(Conversation.Kind.TURTLE, new SilentTransport(false));
        return core;
    }

    private record SilentTransport(boolean acceptsNotices) implements Transport {
        @Override
        public ToolPolicy tools(Conversation conversation, Turn turn) {
            return new ToolPolicy.NoTools();
        }

        @Override
        public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {}
    }

    public static SessionSetup setup(ToolPolicy tools) {
        return new SessionSetup(tools, null, null);
    }
}
