package ocbridge.common.away;

import ocbridge.common.action.Deciding;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestListener;
import ocbridge.common.text.Texts;

/** Answers each of a run's requests at once, by its policy. */
record PolicyApprover(AwayStore runs, Deciding deciding, Language language) implements RequestListener {
    @Override
    public void asked(Conversation conversation, Request request) {
        if (conversation.kind() != Conversation.Kind.AWAY) {
            return;
        }
        runs.findLive(conversation.id())
                .ifPresentOrElse(
                        run -> run.policy()
                                .refusal(request.ask(), run.folder())
                                .ifPresentOrElse(
                                        reason -> refuse(run, request, reason.in(language)),
                                        () -> deciding.allow(Actor.AWAY_POLICY, request)),
                        // The run is over. A denial with no reason ends any turn that a background job has started.
                        () -> deciding.deny(Actor.AWAY_POLICY, request, ""));
    }

    private void refuse(AwayRun run, Request request, String reason) {
        String subject = Phrase.AWAY_A_QUESTION.in(language);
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
        deciding.deny(Actor.AWAY_POLICY, request, reason + " " + Phrase.REFUSAL_ADVICE.in(language));
    }

    @Override
    public void resolved(Conversation conversation, Request request, Request.Resolution resolution) {}
}
