package ocbridge.common.away;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.Optional;
import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.Activity;
import ocbridge.common.opencode.Ask;
import ocbridge.common.opencode.Rule;
import ocbridge.common.opencode.ToolPolicy;
import ocbridge.common.opencode.Usage;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestListener;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Surface;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.Turns;

/** Stands in for the person who is not there: it answers each of a run's requests at once, by the policy. */
record Referee(Core core, AwayStore runs, Map<ConversationId, String> activities, Runnable onEnd)
        implements Surface, RequestListener {
    private static final int MAX_TURNS = 50;

    @Override
    public ToolPolicy tools(Conversation conversation, Turn turn) {
        return live(conversation).map(run -> run.policy().tools()).orElse(new ToolPolicy.NoTools());
    }

    @Override
    public boolean takesNotices() {
        return true;
    }

    @Override
    public void asked(Conversation conversation, Request request) {
        if (conversation.kind() != Conversation.Kind.AWAY) {
            return;
        }
        live(conversation)
                .ifPresentOrElse(
                        run -> run.policy()
                                .refusal(request.ask(), run.folder())
                                .ifPresentOrElse(
                                        reason -> refuse(run, request, reason),
                                        () -> core.requests().allow(request)),
                        // With no reason, this ends whatever a background job has woken.
                        () -> core.requests().deny(request, ""));
    }

    private void refuse(AwayRun run, Request request, String reason) {
        String subject = "a question";
        if (request.ask() instanceof Ask.Permission permission) {
            subject = permission.action().equals(Rule.SHELL)
                    ? permission.subject()
                    : permission.action() + " " + String.join(", ", permission.resources());
            Ask.Input input = permission.input();
            if (input != null && !input.folder().isEmpty()) {
                subject += " (" + input.folder() + ")";
            }
        }
        runs.noteRefusal(run.id(), Texts.visible(subject), reason);
        core.requests().deny(request, reason + " Do not work around this. If the ticket needs it, write the handoff.");
    }

    @Override
    public void resolved(Conversation conversation, Request request, Request.Resolution resolution) {}

    @Override
    public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
        if (outcome instanceof Outcome.Done done) {
            runs.noteEnding(conversation.id(), AwayRun.Ending.DONE, done.reply());
        } else if (!(outcome instanceof Outcome.Failed failed)) {
            runs.noteEnding(conversation.id(), AwayRun.Ending.STOPPED, "");
        } else if (failed.failure().kind() == Failure.Kind.TOOL_DENIED
                && live(conversation).isPresent()
                && conversation.turns() < MAX_TURNS) {
            // One refusal takes the same step's other requests down with no reason, and that ends the turn.
            core.turns()
                    .accept(
                            conversation.id(),
                            "after " + turn.id(),
                            Briefing.goOn(runs.refusals(conversation.id())),
                            Turns.WhenBusy.QUEUE);
        } else if (failed.failure().kind() == Failure.Kind.EMPTY_REPLY
                && live(conversation)
                        .filter(run -> new WorkFiles(run.folder())
                                .handoffNewerThan(run.oldHandoff())
                                .isPresent())
                        .isPresent()) {
            runs.noteEnding(conversation.id(), AwayRun.Ending.DONE, "");
        } else {
            runs.noteEnding(
                    conversation.id(),
                    AwayRun.Ending.FAILED,
                    (failed.failure() + "\n\n" + failed.partialReply()).strip());
        }
        activities.remove(conversation.id());
        core.database().afterCommit(onEnd);
    }

    @Override
    public void progressed(Conversation conversation, Turn turn, Activity activity) {
        activities.put(conversation.id(), requireNonNullElse(activity.tool(), ""));
    }

    private Optional<AwayRun> live(Conversation conversation) {
        return runs.find(conversation.id()).filter(run -> run.ending() == null);
    }
}
