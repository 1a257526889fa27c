package ocbridge.matrix.command;

import java.util.List;
import ocbridge.common.Core;
import ocbridge.common.CoreSettings;
import ocbridge.common.control.Catalogue;
import ocbridge.common.control.Menu;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.opencode.Workbench;
import ocbridge.matrix.voice.Voice;

/** {@code !run} and {@code !compact}, which become turns. */
record TaskCommands(Core core, Voice voice) {
    List<Command> commands() {
        return List.of(
                new Command("run", "[name] [arguments]", CommandPhrase.HELP_RUN, this::run),
                Command.local("compact", "", CommandPhrase.HELP_COMPACT, this::compact));
    }

    private Runnable run(Invocation call) {
        String[] words = call.arguments().replaceFirst("^/", "").split("[\\s\\h]+", 2);
        String arguments = words.length == 2 ? words[1] : "";
        Menu<Workbench.Routine> routines = core.catalogue().routines(call.conversation());
        Picker<Workbench.Routine> picker = new Picker<>(voice, call.place(), "run", routines, routine -> false);
        return picker.pick(words[0], routine -> () -> {
            if (!routine.name().equalsIgnoreCase(words[0]) && !words[0].matches("\\d+")) {
                // Running cannot be taken back, so part of a name only narrows the list.
                picker.list(List.of(routine), Workbench.Routine::name);
            } else if (core.settings().approvals() == CoreSettings.Approvals.ASK
                    && Catalogue.runsUnasked(routine, arguments)) {
                voice.say(call.place(), CommandPhrase.RUNS_UNASKED, routine.name());
            } else {
                voice.acknowledge(
                        call.place(),
                        core.turns().acceptCommand(call.conversation().id(), call.source(), routine.name(), arguments),
                        0);
            }
        });
    }

    private void compact(Invocation call) {
        ConversationId conversation = call.conversation().id();
        if (call.conversation().session() == null
                && core.turns().pending(conversation).isEmpty()) {
            voice.say(call.place(), CommandPhrase.NO_PROMPT);
        } else {
            voice.acknowledge(call.place(), core.turns().acceptCompaction(conversation, call.source()), 0);
        }
    }
}
