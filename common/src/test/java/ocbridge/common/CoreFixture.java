package ocbridge.common;

import java.util.Map;
import ocbridge.common.conversation.Choices;
import ocbridge.common.opencode.SessionSetup;
import ocbridge.common.opencode.ToolPolicy;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Sessions;

/** The one place where tests call the constructors that gather the core's parts. */
public final class CoreFixture {
    private CoreFixture() {}

    /** A core with no OpenCode and no watcher at work, so its turns stay as they are stored. */
    public static Core unstarted(Database database, Map<String, String> settings) {
        return new Core(CoreSettings.read(new SettingsReader(settings), null), database, null, new ManualScheduler());
    }

    public static SessionSetup setup(ToolPolicy tools) {
        return new Sessions(null, CoreSettings.read(new SettingsReader(Map.of()), null)).setup(Choices.NONE, tools);
    }
}
