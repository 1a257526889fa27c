package ocbridge.common.turn;

import ocbridge.common.CoreSettings;
import ocbridge.common.opencode.OpenCode;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionSetup;
import ocbridge.common.opencode.ToolPolicy;
import ocbridge.common.text.Texts;

/** Makes OpenCode sessions, and says how they should be set up. */
public final class Sessions {
    private final OpenCode openCode;
    private final CoreSettings settings;

    public Sessions(OpenCode openCode, CoreSettings settings) {
        this.openCode = openCode;
        this.settings = settings;
    }

    /** A session with no title would cost a model call to get one. */
    public Session create(String title, ToolPolicy tools) {
        return openCode.createSession(Texts.oneLine(title, 200), settings.workspace(), setup(tools));
    }

    public SessionSetup setup(ToolPolicy tools) {
        return new SessionSetup(tools, settings.model(), null);
    }
}
