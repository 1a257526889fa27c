package ocbridge.matrix.command;

import java.util.List;
import ocbridge.common.action.Choosing;
import ocbridge.common.action.PromptResult;
import ocbridge.common.action.Prompting;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !run} and {@code !compact}, which become turns. */
public record TaskCommands(Prompting prompting, Choosing choosing, RoomMessenger messenger) {
    public List<Command> commands() {
        return List.of(
                new Command("run", "[name] [arguments]", Phrase.HELP_RUN, this::run).with(Command.Trait.STARTS_TURN),
                Command.transactional("compact", "", Phrase.HELP_COMPACT, this::compact)
                        .with(Command.Trait.STARTS_TURN));
    }

    private void run(Invocation call) {
        String[] words = call.arguments().replaceFirst("^/", "").split("[\\s\\h]+", 2);
        String arguments = words.length == 2 ? words[1] : "";
        Picker<AgentCommands.AgentCommand> picker =
                new Picker<>(call, "run", choosing.commands(call.conversation()), command -> false);
        picker.pick(words[0]).ifPresent(command -> {
            if (command.name().equalsIgnoreCase(words[0]) || words[0].matches("\\d+")) {
                call.commit(() -> start(call, command, arguments));
            } else {
                // Running cannot be taken back, so part of a name only narrows the list.
                picker.list(List.of(command), AgentCommands.AgentCommand::name);
            }
        });
    }

    private void start(Invocation call, AgentCommands.AgentCommand command, String arguments) {
        PromptResult result = prompting.run(call.sender(), call.conversation(), call.source(), command, arguments);
        if (result == PromptResult.Refused.RUNS_UNASKED) {
            messenger.say(call.place(), Phrase.RUNS_UNASKED, command.name());
        } else {
            messenger.acknowledge(call.place(), result.orElseThrow().turn(), 0);
        }
    }

    private void compact(Invocation call) {
        PromptResult result = prompting.compact(call.sender(), call.conversation(), call.source());
        if (result == PromptResult.Refused.NOTHING_TO_COMPACT) {
            messenger.say(call.place(), Phrase.NO_PROMPT);
        } else {
            messenger.acknowledge(call.place(), result.orElseThrow().turn(), 0);
        }
    }
}
