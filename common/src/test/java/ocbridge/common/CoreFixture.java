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
import ocbridge.common.workspace.Confinement;

/** The one place where tests call the constructors that gather the core's parts. */
public final class CoreFixture {
    public static final Confinement UNCONFINED =
            (words, directory) -> new Confinement.Command(words, directory, Map.of("PATH", System.getenv("PATH")));

    private CoreFixture() {}

    /** A core with no OpenCode and no watcher at work, so its turns stay as they are stored. */
    public static Core unstarted(Database database, Map<String, String> settings) {
        return unstarted(database, settings, new ManualScheduler());
    }

    public static Core unstarted(Database database, Map<String, String> settings, ManualScheduler scheduler) {
        SettingsReader reader = new SettingsReader(settings);
        CoreSettings read =
                CoreSettings.read(reader, reader.path("OPENCODE_WORKSPACE").orElse(null), List.of());
        Core core = new Core(read, database, Backends.only(read.openCode(null, scheduler)), UNCONFINED, scheduler);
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
