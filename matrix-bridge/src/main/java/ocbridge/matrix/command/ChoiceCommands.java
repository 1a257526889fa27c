package ocbridge.matrix.command;

import java.util.List;
import java.util.function.Predicate;
import ocbridge.common.Core;
import ocbridge.common.control.Menu;
import ocbridge.common.control.Projects;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.opencode.ModelRef;
import ocbridge.matrix.voice.Voice;

/** {@code !model}, {@code !agent} and {@code !project}. */
record ChoiceCommands(Core core, Voice voice) {
    List<Command> commands() {
        return List.of(
                new Command("model", "[name]", CommandPhrase.HELP_MODEL, this::model),
                new Command("agent", "[name]", CommandPhrase.HELP_AGENT, this::agent),
                new Command("project", "[name]", CommandPhrase.HELP_PROJECT, this::project));
    }

    private Runnable model(Invocation call) {
        Conversation conversation = call.conversation();
        ModelRef current = core.sessions().model(conversation.choices());
        return new Picker<>(
                        voice,
                        call.place(),
                        "model",
                        core.catalogue().models(conversation),
                        model -> model.equals(current))
                .pick(call.arguments(), model -> () -> {
                    core.conversations().chooseModel(conversation.id(), model);
                    voice.say(call.place(), CommandPhrase.MODEL_SET, model);
                });
    }

    private Runnable agent(Invocation call) {
        Conversation conversation = call.conversation();
        String current = conversation.choices().agent();
        return new Picker<>(
                        voice,
                        call.place(),
                        "agent",
                        core.catalogue().agents(conversation),
                        agent -> agent.equals(current))
                .pick(call.arguments(), agent -> () -> {
                    core.conversations().chooseAgent(conversation.id(), agent);
                    voice.say(call.place(), CommandPhrase.AGENT_SET, agent);
                });
    }

    private Runnable project(Invocation call) {
        List<Projects.Project> projects = core.projects().all();

        Predicate<Projects.Project> isCurrent = project -> core.projects().isCurrent(call.conversation(), project);
        return new Picker<>(voice, call.place(), "project", new Menu<>(projects, Projects.Project::folder), isCurrent)
                .pick(call.arguments(), project -> () -> {
                    if (isCurrent.test(project)) {
                        voice.say(call.place(), CommandPhrase.PROJECT_SAME, project.folder());
                    } else {
                        core.projects().enter(call.conversation().id(), project);
                        voice.say(call.place(), CommandPhrase.PROJECT_SET, project.folder());
                    }
                });
    }
}
