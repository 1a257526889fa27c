package ocbridge.matrix.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ocbridge.common.Core;
import ocbridge.common.control.UndoConflicts;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.Workbench;
import ocbridge.common.text.Markdown;
import ocbridge.common.text.Texts;
import ocbridge.matrix.voice.Voice;

/** {@code !diff}, {@code !undo} and {@code !redo}. */
record ChangeCommands(Core core, Voice voice) {
    private static final int MAX_QUOTE = 80;
    private static final int MAX_FILES_NAMED = 20;
    private static final Pattern UNDO_ARGUMENTS = Pattern.compile("(?i)([1-9]\\d?)?\\h*(forcer?)?");

    List<Command> commands() {
        return List.of(
                new Command("diff", "", CommandPhrase.HELP_DIFF, this::diff),
                new Command("undo", "[n] [force]", CommandPhrase.HELP_UNDO, this::undo),
                new Command("redo", "[force]", CommandPhrase.HELP_REDO, this::redo));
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
        Matcher typed = UNDO_ARGUMENTS.matcher(call.arguments());
        if (!typed.matches()) {
            return () -> voice.say(call.place(), CommandPhrase.UNDO_USAGE);
        }
        int count = typed.group(1) == null ? 1 : Integer.parseInt(typed.group(1));
        core.turnStore().requireIdle(call.conversation().id());
        Session session = call.conversation().session();
        if (session == null) {
            return () -> voice.say(call.place(), CommandPhrase.NO_PROMPT);
        }
        Workbench workbench = core.openCode().workbench();
        List<Workbench.Prompt> prompts = workbench.lastPrompts(session, count);
        if (prompts.size() < count) {
            return () -> voice.say(
                    call.place(),
                    prompts.isEmpty() ? CommandPhrase.NO_PROMPT : CommandPhrase.TOO_FEW_PROMPTS,
                    prompts.size());
        }
        Workbench.Prompt earliest = prompts.get(count - 1);
        Workbench.Work work = workbench.workSince(session, earliest.createdAt());
        Set<String> conflicts = new UndoConflicts(workbench, session).ofUndo(work, earliest.createdAt());
        if (!conflicts.isEmpty() && typed.group(2) == null) {
            return () -> voice.say(
                    call.place(), CommandPhrase.CONFLICTS, names(conflicts), count == 1 ? "undo" : "undo " + count);
        }
        return attemptIfIdle(call, () -> {
            workbench.undo(session, earliest.id());
            return describe(earliest, count, work, conflicts);
        });
    }

    private String describe(Workbench.Prompt earliest, int count, Workbench.Work work, Set<String> overwritten) {
        List<String> lines = new ArrayList<>();
        lines.add(voice.words(
                count == 1 ? CommandPhrase.UNDONE : CommandPhrase.UNDONE_SEVERAL,
                Texts.oneLine(earliest.text(), MAX_QUOTE),
                count));
        Set<String> files = new TreeSet<>(work.files());
        files.addAll(overwritten);
        if (!files.isEmpty()) {
            lines.add(voice.words(CommandPhrase.FILES_RESTORED, names(files)));
        }
        if (work.committed()) {
            lines.add(voice.words(CommandPhrase.COMMIT_STAYS));
        }
        return String.join("\n", lines);
    }

    private Runnable redo(Invocation call) {
        Matcher typed = UNDO_ARGUMENTS.matcher(call.arguments());
        if (!typed.matches() || typed.group(1) != null) {
            return () -> voice.say(call.place(), CommandPhrase.UNDO_USAGE);
        }
        core.turnStore().requireIdle(call.conversation().id());
        Session session = call.conversation().session();
        Optional<Workbench.Undone> undone = Optional.ofNullable(session)
                .flatMap(bound -> core.openCode().workbench().undone(bound));
        if (session == null || undone.isEmpty()) {
            return () -> voice.say(call.place(), CommandPhrase.NOTHING_UNDONE);
        }
        Workbench workbench = core.openCode().workbench();
        Set<String> conflicts = new UndoConflicts(workbench, session).ofRedo(undone.get());
        if (!conflicts.isEmpty() && typed.group(2) == null) {
            return () -> voice.say(call.place(), CommandPhrase.CONFLICTS, names(conflicts), "redo");
        }
        return attemptIfIdle(call, () -> {
            workbench.redo(session);
            return voice.words(CommandPhrase.REDONE);
        });
    }

    private static String names(Set<String> files) {
        return files.stream()
                        .limit(MAX_FILES_NAMED)
                        .map(file -> Texts.oneLine(file, MAX_QUOTE))
                        .collect(Collectors.joining(", "))
                + (files.size() > MAX_FILES_NAMED ? ", … (" + files.size() + ")" : "");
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
                .flatMap(session -> core.openCode().workbench().lastPrompts(session, 1).stream()
                        .findFirst()
                        .map(prompt -> plan.apply(session, prompt)))
                .orElse(() -> voice.say(call.place(), CommandPhrase.NO_PROMPT));
    }
}
