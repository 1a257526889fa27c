package ocbridge.matrix.command;

import java.util.ArrayList;
import java.util.List;
import ocbridge.common.action.Branching;
import ocbridge.common.branch.Branch;
import ocbridge.common.branch.BranchPhrase;
import ocbridge.common.branch.Loss;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.text.Texts;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !branch} and {@code !discard}. */
public record BranchCommands(Branching branching, RoomMessenger messenger) {
    public List<Command> commands() {
        return List.of(
                new Command("branch", "[name]", BranchPhrase.HELP_BRANCH, this::branch),
                new Command("discard", "[yes]", BranchPhrase.HELP_DISCARD, this::discard));
    }

    private void branch(Invocation call) {
        Conversation conversation = call.conversation();
        if (!call.arguments().isBlank()) {
            if (call.arguments().matches("\\d{1,2}")) {
                throw new Declined(BranchPhrase.NOT_BY_NUMBER);
            }
            Branching.Move move = branching.plan(call.sender(), conversation, call.arguments());
            call.commit(() -> messenger.say(call.place(), branching.move(call.sender(), conversation, move)));
            return;
        }
        List<Sentence> lines = new ArrayList<>(List.of(branching.where(conversation)));
        List<String> others =
                branching.free(conversation).stream().map(Branch::name).toList();
        if (!others.isEmpty()) {
            lines.add(BranchPhrase.OTHER_BRANCHES.with(Texts.firstNames(others)));
        }
        if (branching.current(conversation).isEmpty()) {
            lines.add(BranchPhrase.HOW_TO_BRANCH.with());
        }
        call.reply(lines);
    }

    private void discard(Invocation call) {
        if (call.arguments().matches("(?i)yes|oui|confirm(er?)?")) {
            call.attempt(() -> branching
                    .discard(call.sender(), call.conversation())
                    .map(List::of)
                    .orElseGet(() -> warning(call)));
        } else {
            call.reply(warning(call));
        }
    }

    private List<Sentence> warning(Invocation call) {
        Conversation conversation = call.conversation();
        Loss loss = branching.showLoss(call.sender(), conversation);
        List<Sentence> lines = new ArrayList<>();
        lines.add(
                BranchPhrase.WOULD_DISCARD.with(branching.require(conversation).name()));
        lines.addAll(loss.sentences());
        lines.add(BranchPhrase.HOW_TO_CONFIRM.with());
        return lines;
    }
}
