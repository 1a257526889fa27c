package ocbridge.matrix.command;

import java.util.List;
import java.util.function.Predicate;
import ocbridge.common.action.Choosing;
import ocbridge.common.action.Menu;
import ocbridge.common.action.Projects;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !model}, {@code !agent} and {@code !project}. */
public record ChoiceCommands(Choosing choosing, Projects projects, RoomMessenger messenger) {
    public List<Command> commands() {
        return List.of(
                new Command("model", "[name]", Phrase.HELP_MODEL, this::model),
                new Command("agent", "[name]", Phrase.HELP_AGENT, this::agent),
                new Command("project", "[name]", Phrase.HELP_PROJECT, this::project));
    }

    private void model(Invocation call) {
        Conversation conversation = call.conversation();
        ModelRef current = choosing.currentModel(conversation);
        new Picker<>(call, "model", choosing.models(conversation), model -> model.equals(current))
                .pick(call.arguments())
                .ifPresent(model -> call.commit(() -> {
                    choosing.chooseModel(call.sender(), conversation.id(), model);
                    messenger.say(call.place(), Phrase.MODEL_SET, model);
                }));
    }

    private void agent(Invocation call) {
        Conversation conversation = call.conversation();
        String current = conversation.choices().agent();
        new Picker<>(call, "agent", choosing.agents(conversation), agent -> agent.equals(current))
                .pick(call.arguments())
                .ifPresent(agent -> call.commit(() -> {
                    choosing.chooseAgent(call.sender(), conversation.id(), agent);
                    messenger.say(call.place(), Phrase.AGENT_SET, agent);
                }));
    }

    private void project(Invocation call) {
        Predicate<Projects.Project> isCurrent = project -> projects.isCurrent(call.conversation(), project);
        new Picker<>(
                        call,
                        "project",
                        new Menu<>(projects.all(call.conversation()), Projects.Project::folder),
                        isCurrent)
                .pick(call.arguments())
                .ifPresent(project -> call.commit(() -> {
                    if (isCurrent.test(project)) {
                        messenger.say(call.place(), Phrase.PROJECT_SAME, project.folder());
                    } else {
                        projects.enter(call.sender(), call.conversation().id(), project);
                        messenger.say(call.place(), Phrase.PROJECT_SET, project.folder());
                    }
                }));
    }
}
