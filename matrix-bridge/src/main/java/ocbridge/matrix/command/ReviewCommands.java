package ocbridge.matrix.command;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ocbridge.common.action.Menu;
import ocbridge.common.action.Prompting;
import ocbridge.common.action.Reviewing;
import ocbridge.common.branch.BranchPhrase;
import ocbridge.common.branch.Work;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Markdown;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.WhenBusy;
import ocbridge.common.workspace.git.ChangedFile;
import ocbridge.common.workspace.git.Checkout;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !changes}, {@code !commit} and {@code !merge}. */
public record ReviewCommands(Reviewing reviewing, Prompting prompting, RoomMessenger messenger) {
    private static final int MAX_LISTED = 50;
    private static final int MAX_PATH = 120;

    public List<Command> commands() {
        return List.of(
                new Command("changes", "[file]", BranchPhrase.HELP_CHANGES, this::changes),
                new Command("commit", "message", BranchPhrase.HELP_COMMIT, this::commit),
                new Command("merge", "[resolve]", BranchPhrase.HELP_MERGE, this::merge));
    }

    private void changes(Invocation call) {
        Work work = reviewing.work(call.sender(), call.conversation());
        Menu<ChangedFile> menu = new Menu<>(work.files(), ChangedFile::path);
        String typed = Punctuation.unquoted(call.arguments()).replaceFirst("^(#|\\./)", "");
        List<ChangedFile> found = menu.matching(typed);
        if (work.files().isEmpty()) {
            call.reply(List.of(reviewing.nothing(call.conversation())));
        } else if (found.isEmpty()) {
            call.reply(Phrase.UNKNOWN, Texts.oneLine(typed, MAX_PATH), "changes");
        } else if (typed.isEmpty() || found.size() > 1) {
            call.commit(() -> messenger.say(call.place(), list(work, menu, found)));
        } else {
            show(call, found.get(0), reviewing.patch(work, found.get(0)));
        }
    }

    private String list(Work work, Menu<ChangedFile> menu, List<ChangedFile> shown) {
        List<String> lines = new ArrayList<>(List.of(work.totals().in(messenger.language())));
        shown.stream()
                .limit(MAX_LISTED)
                .forEach(file -> lines.add("%d. %s (%s)".formatted(menu.numberOf(file), pathOf(file), countsOf(file))));
        if (shown.size() > MAX_LISTED) {
            lines.add(messenger.words(Phrase.MORE, shown.size() - MAX_LISTED));
        }
        lines.add(messenger.words(BranchPhrase.HOW_TO_SEE));
        return String.join("\n", lines);
    }

    private void show(Invocation call, ChangedFile file, Checkout.Patch patch) {
        String heading = "%s (%s)".formatted(Markdown.code(pathOf(file)), Markdown.code(countsOf(file)));
        String name = Texts.oneLine(file.path().substring(file.path().lastIndexOf('/') + 1), MAX_PATH) + ".diff";
        call.commit(() -> {
            messenger.showPatch(call.place(), heading, name, patch.text());
            if (patch.isCut()) {
                messenger.say(call.place(), BranchPhrase.PATCH_CUT);
            }
        });
    }

    private static String pathOf(ChangedFile file) {
        return Texts.oneLine(Texts.visible(Texts.tail(file.path(), MAX_PATH)), Integer.MAX_VALUE);
    }

    private String countsOf(ChangedFile file) {
        return Work.countsOf(file).in(messenger.language());
    }

    /** People who know git write {@code -m "…"}. */
    private void commit(Invocation call) {
        String message = Punctuation.unquoted(call.arguments().replaceFirst("^-a?m\\h+", ""));
        call.attempt(() -> List.of(reviewing.commit(call.sender(), call.conversation(), message)));
    }

    private void merge(Invocation call) {
        if (call.arguments().matches("(?iu)resolve|r[ée]sou(dre|s)")) {
            String prompt = reviewing
                    .resolutionPrompt(call.sender(), call.conversation())
                    .in(messenger.language());
            call.commit(() -> messenger.acknowledge(
                    call.place(),
                    prompting
                            .prompt(
                                    call.sender(),
                                    call.conversation(),
                                    call.source(),
                                    prompt,
                                    List.of(),
                                    WhenBusy.REJECT)
                            .orElseThrow()
                            .turn(),
                    0));
        } else if (call.arguments().isBlank()) {
            call.attempt(() -> {
                Reviewing.Merging result = reviewing.merge(call.sender(), call.conversation());
                return result.canBeResolved()
                        ? Stream.concat(result.news().stream(), Stream.of(BranchPhrase.HOW_TO_RESOLVE.with()))
                                .toList()
                        : result.news();
            });
        } else {
            call.reply(BranchPhrase.MERGE_USAGE);
        }
    }
}
