package ocbridge.matrix.command;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import ocbridge.common.Core;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.Workbench;
import ocbridge.common.text.Markdown;
import ocbridge.common.text.Texts;
import ocbridge.matrix.voice.Voice;

/** {@code !diff}, {@code !undo} and {@code !redo}. */
record ChangeCommands(Core core, Voice voice) {
    private static final int MAX_QUOTE = 80;

    List<Command> commands() {
        return List.of(
                new Command("diff", "", CommandPhrase.HELP_DIFF, this::diff),
                new Command("undo", "", CommandPhrase.HELP_UNDO, this::undo),
                new Command("redo", "", CommandPhrase.HELP_REDO, this::redo));
    }

    private Runnable diff(Invocation call) {
        return withLastPrompt(call, (session, prompt) -> {
            List<Workbench.Change> changes = core.openCode().workbench().changes(session, prompt.id());
            return changes.isEmpty()
                    ? () -> voice.say(call.place(), CommandPhrase.NO_CHANGES)
                    : () -> voice.answer(call.place(), describe(changes));
        });
    }

    private String describe(List<Workbench.Change> changes) {
        String patches = changes.stream()
                .map(change -> change.patch().isBlank()
                        ? change.file()
                        : change.patch().stripTrailing())
                .collect(Collectors.joining("\n"));

        String heading = voice.words(
                CommandPhrase.CHANGES,
                changes.size(),
                changes.stream().mapToInt(Workbench.Change::additions).sum(),
                changes.stream().mapToInt(Workbench.Change::deletions).sum());
        return heading + "\n\n" + Markdown.codeBlock("diff", patches);
    }

    private Runnable undo(Invocation call) {
        core.turnStore().requireIdle(call.conversation().id());
        return withLastPrompt(
                call,
                (session, prompt) -> attemptIfIdle(call, () -> {
                    core.openCode().workbench().undo(session, prompt.id());
                    return voice.words(CommandPhrase.UNDONE, Texts.oneLine(prompt.text(), MAX_QUOTE));
                }));
    }

    private Runnable redo(Invocation call) {
        Session session = call.conversation().session();
        return attemptIfIdle(
                call,
                () -> voice.words(
                        session != null && core.openCode().workbench().redo(session)
                                ? CommandPhrase.REDONE
                                : CommandPhrase.NOTHING_UNDONE));
    }

    private Runnable attemptIfIdle(Invocation call, Supplier<String> work) {
        return () -> {
            core.turnStore().requireIdle(call.conversation().id());
            Session session = call.conversation().session();
            // Files are restored whole, whoever else is changing them.
            if (session != null && core.turnStore().anyRunningIn(session.directory())) {
                voice.say(call.place(), CommandPhrase.FOLDER_BUSY);
            } else {
                voice.attempt(call.place(), work);
            }
        };
    }

    private Runnable withLastPrompt(Invocation call, BiFunction<Session, Workbench.Prompt, Runnable> plan) {
        return Optional.ofNullable(call.conversation().session())
                .flatMap(session ->
                        core.openCode().workbench().lastPrompt(session).map(prompt -> plan.apply(session, prompt)))
                .orElse(() -> voice.say(call.place(), CommandPhrase.NO_PROMPT));
    }
}
