package ocbridge.matrix.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ocbridge.common.action.Undoing;
import ocbridge.common.agent.FileChanges;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Markdown;
import ocbridge.common.text.Texts;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !diff}, {@code !undo} and {@code !redo}. */
public record ChangeCommands(Undoing undoing, RoomMessenger messenger) {
    private static final int MAX_QUOTE = 80;

    private static final Pattern UNDO_ARGUMENTS = Pattern.compile("(?i)([1-9]\\d?)?\\h*(forcer?)?");

    public List<Command> commands() {
        return List.of(
                new Command("diff", "", Phrase.HELP_DIFF, this::diff),
                new Command("undo", "[n] [force]", Phrase.HELP_UNDO, this::undo),
                new Command("redo", "[force]", Phrase.HELP_REDO, this::redo));
    }

    private void diff(Invocation call) {
        Optional<List<FileChanges.Change>> changes = undoing.lastChanges(call.sender(), call.conversation());
        if (changes.isEmpty()) {
            call.reply(Phrase.NO_PROMPT);
        } else if (changes.get().isEmpty()) {
            call.reply(Phrase.NO_CHANGES);
        } else {
            call.commit(() -> messenger.answer(call.place(), describe(changes.get())));
        }
    }

    private String describe(List<FileChanges.Change> changes) {
        String patches = changes.stream()
                .map(change -> change.patch().isBlank()
                        ? change.file()
                        : change.patch().stripTrailing())
                .collect(Collectors.joining("\n"));

        String heading = messenger.words(
                Phrase.CHANGES,
                changes.size(),
                changes.stream().mapToInt(FileChanges.Change::additions).sum(),
                changes.stream().mapToInt(FileChanges.Change::deletions).sum());
        return heading + "\n\n" + Markdown.codeBlock("diff", patches);
    }

    private void undo(Invocation call) {
        Matcher typed = UNDO_ARGUMENTS.matcher(call.arguments());
        if (!typed.matches()) {
            call.reply(Phrase.UNDO_USAGE);
            return;
        }
        int count = typed.group(1) == null ? 1 : Integer.parseInt(typed.group(1));
        Undoing.Plan plan = undoing.planUndo(call.sender(), call.conversation(), count, typed.group(2) != null);
        if (plan instanceof Undoing.Plan.Undo undo) {
            call.commit(() -> messenger.attempt(call.place(), () -> {
                undoing.apply(undo);
                return describe(undo, count);
            }));
        } else {
            refuse(call, plan, count == 1 ? "undo" : "undo " + count);
        }
    }

    private String describe(Undoing.Plan.Undo undo, int count) {
        List<String> lines = new ArrayList<>();
        lines.add(messenger.words(
                count == 1 ? Phrase.UNDONE : Phrase.UNDONE_SEVERAL,
                Texts.oneLine(undo.earliest().text(), MAX_QUOTE),
                count));
        if (!undo.files().isEmpty()) {
            lines.add(messenger.words(Phrase.FILES_RESTORED, Texts.firstNames(undo.files())));
        }
        if (undo.committed()) {
            lines.add(messenger.words(Phrase.COMMIT_STAYS));
        }
        return String.join("\n", lines);
    }

    private void redo(Invocation call) {
        Matcher typed = UNDO_ARGUMENTS.matcher(call.arguments());
        if (!typed.matches() || typed.group(1) != null) {
            call.reply(Phrase.UNDO_USAGE);
            return;
        }
        Undoing.Plan plan = undoing.planRedo(call.sender(), call.conversation(), typed.group(2) != null);
        if (plan instanceof Undoing.Plan.Redo redo) {
            call.commit(() -> messenger.attempt(call.place(), () -> {
                undoing.apply(redo);
                return messenger.words(Phrase.REDONE);
            }));
        } else {
            refuse(call, plan, "redo");
        }
    }

    private static void refuse(Invocation call, Undoing.Plan refusal, String command) {
        if (refusal instanceof Undoing.Plan.Conflicts conflicts) {
            call.reply(Phrase.CONFLICTS, Texts.firstNames(conflicts.files()), command);
        } else if (refusal instanceof Undoing.Plan.TooFewPrompts few) {
            call.reply(few.available() == 0 ? Phrase.NO_PROMPT : Phrase.TOO_FEW_PROMPTS, few.available());
        } else {
            call.reply(refusal instanceof Undoing.Plan.FolderBusy ? Phrase.FOLDER_BUSY : Phrase.NOTHING_UNDONE);
        }
    }
}
