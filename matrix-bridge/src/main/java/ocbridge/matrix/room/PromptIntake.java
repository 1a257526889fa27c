package ocbridge.matrix.room;

import java.util.List;
import ocbridge.common.action.Deciding;
import ocbridge.common.action.PromptResult;
import ocbridge.common.action.Prompting;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Attachment;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.turn.WhenBusy;
import ocbridge.matrix.command.Invocation;
import ocbridge.matrix.messenger.RoomMessenger;

/** Runs, queues, steers or refuses a prompt, and tells the room which. Each call joins the message's transaction. */
public record PromptIntake(
        Prompting prompting, Deciding deciding, TurnQueries turns, RefusedPrompts refused, RoomMessenger messenger) {

    /** False if it was refused. */
    boolean accept(Invocation call, String prompt, List<Attachment> files, WhenBusy whenBusy) {
        if (whenBusy == WhenBusy.REJECT
                && !turns.pending(call.conversation().id()).isEmpty()) {
            refused.keep(call, prompt, files);
            messenger.say(
                    call.place(),
                    messenger.words(Phrase.BUSY) + "\n" + messenger.words(Phrase.BUSY_CHOICES) + awaitedDecision(call));
            return false;
        }
        start(call, call.source(), prompt, files, whenBusy);
        // With new words, the sender has moved on or has typed it again.
        if (!call.arguments().isBlank()) {
            refused.forget(call);
        }
        return true;
    }

    /** The turn is stored under the refused message, so that editing or deleting that one still counts. */
    void acceptRefused(Invocation call, RefusedPrompts.Refused message, WhenBusy whenBusy) {
        start(call, message.source().value(), message.prompt(), message.files(), whenBusy);
        refused.forget(call);
    }

    private void start(Invocation call, String source, String prompt, List<Attachment> files, WhenBusy whenBusy) {
        PromptResult.Accepted accepted = prompting
                .prompt(call.sender(), call.conversation(), source, prompt, files, whenBusy)
                .orElseThrow();

        if (whenBusy == WhenBusy.STEER && accepted.ahead() > 0) {
            messenger.say(call.place(), messenger.words(Phrase.STEERING) + awaitedDecision(call));
        } else {
            messenger.acknowledge(call.place(), accepted.turn(), accepted.ahead());
        }
    }

    /** A further line, if a request holds the turn up. */
    private String awaitedDecision(Invocation call) {
        return deciding.open(call.conversation().id()).stream()
                .findFirst()
                .map(request -> "\n"
                        + messenger.words(
                                request.ask() instanceof Ask.Permission ? Phrase.AWAITS_DECISION : Phrase.AWAITS_ANSWER,
                                request.number()))
                .orElse("");
    }
}
