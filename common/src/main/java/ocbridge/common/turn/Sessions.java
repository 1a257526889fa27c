package ocbridge.common.turn;

import ocbridge.common.CoreSettings;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.opencode.ModelRef;
import ocbridge.common.opencode.OpenCode;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionSetup;
import ocbridge.common.opencode.ToolPolicy;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** Makes OpenCode sessions, and says how they should be set up. */
public final class Sessions {
    private final OpenCode openCode;
    private final CoreSettings settings;

    public Sessions(OpenCode openCode, CoreSettings settings) {
        this.openCode = openCode;
        this.settings = settings;
    }

    /** @param directory null for the default project */
    public Session createIn(@Nullable String directory, String title, ToolPolicy tools) {
        return openCode.createSession(
                Texts.oneLine(title, 200),
                directory == null ? settings.workspace() : directory,
                setup(Choices.NONE, tools));
    }

    /** A session with no title would cost a model call to get one. */
    public Session create(String title, Choices choices, ToolPolicy tools) {
        return openCode.createSession(Texts.oneLine(title, 200), project(choices), setup(choices, tools));
    }

    public SessionSetup setup(Choices choices, ToolPolicy tools) {
        return new SessionSetup(tools, model(choices), choices.agent());
    }

    public @Nullable ModelRef model(Choices choices) {
        return choices.model() == null ? settings.model() : choices.model();
    }

    /** Where the next session will work; null for OpenCode's own folder. A choice lapses once it is no longer listed. */
    public @Nullable String project(Choices choices) {
        String chosen = choices.project();
        return chosen != null && settings.projects().contains(chosen) ? chosen : settings.workspace();
    }

    /** Where the next prompt will work. */
    public @Nullable String directory(Conversation conversation) {
        Session session = conversation.session();
        return session == null ? project(conversation.choices()) : session.directory();
    }
}
