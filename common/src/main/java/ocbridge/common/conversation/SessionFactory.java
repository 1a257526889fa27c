package ocbridge.common.conversation;

import ocbridge.common.agent.Backend;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** Creates one backend's sessions, and says how they should be set up. */
public record SessionFactory(Backend backend) {
    /** @param directory null for the default project */
    public Session createIn(@Nullable String directory, String title, ToolPolicy tools) {
        return create(title, directory == null ? backend.workspace() : directory, setup(Choices.NONE, tools));
    }

    /** A session with no title would cost a model call to get one. */
    public Session create(String title, Conversation conversation, ToolPolicy tools) {
        return create(title, newDirectory(conversation), setup(conversation.choices(), tools));
    }

    private Session create(String title, @Nullable String directory, SessionSetup setup) {
        return backend.agent()
                .createSession(Texts.oneLine(title, 200), directory, setup)
                .on(backend.name());
    }

    public SessionSetup setup(Choices choices, ToolPolicy tools) {
        return new SessionSetup(tools, model(choices), choices.agent());
    }

    public @Nullable ModelRef model(Choices choices) {
        return choices.model() == null ? backend.model() : choices.model();
    }

    /** Where the next session will work; null for the agent's own folder. A choice lapses once it is no longer listed. */
    public @Nullable String project(Choices choices) {
        String chosen = choices.project();
        return chosen != null && backend.projects().contains(chosen) ? chosen : backend.workspace();
    }

    /** Where the next prompt will work. */
    public @Nullable String directory(Conversation conversation) {
        Session session = conversation.session();
        return session == null ? newDirectory(conversation) : session.directory();
    }

    private @Nullable String newDirectory(Conversation conversation) {
        return conversation.branchFolder().orElse(project(conversation.choices()));
    }
}
