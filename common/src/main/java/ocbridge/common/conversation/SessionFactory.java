package ocbridge.common.conversation;

import ocbridge.common.agent.Agent;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** Creates the agent's sessions, and says how they should be set up. */
public final class SessionFactory {
    private final Agent agent;
    private final SessionDefaults defaults;

    public SessionFactory(Agent agent, SessionDefaults defaults) {
        this.agent = agent;
        this.defaults = defaults;
    }

    /** @param directory null for the default project */
    public Session createIn(@Nullable String directory, String title, ToolPolicy tools) {
        return agent.createSession(
                Texts.oneLine(title, 200),
                directory == null ? defaults.workspace() : directory,
                setup(Choices.NONE, tools));
    }

    /** A session with no title would cost a model call to get one. */
    public Session create(String title, Choices choices, ToolPolicy tools) {
        return agent.createSession(Texts.oneLine(title, 200), project(choices), setup(choices, tools));
    }

    public SessionSetup setup(Choices choices, ToolPolicy tools) {
        return new SessionSetup(tools, model(choices), choices.agent());
    }

    public @Nullable ModelRef model(Choices choices) {
        return choices.model() == null ? defaults.model() : choices.model();
    }

    /** Where the next session will work; null for the agent's own folder. A choice lapses once it is no longer listed. */
    public @Nullable String project(Choices choices) {
        String chosen = choices.project();
        return chosen != null && defaults.projects().contains(chosen) ? chosen : defaults.workspace();
    }

    /** Where the next prompt will work. */
    public @Nullable String directory(Conversation conversation) {
        Session session = conversation.session();
        return session == null ? project(conversation.choices()) : session.directory();
    }
}
