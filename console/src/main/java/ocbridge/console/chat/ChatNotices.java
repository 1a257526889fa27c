package ocbridge.console.chat;

import java.util.Optional;
import ocbridge.common.failure.Failure;
import ocbridge.common.turn.Turn;
import ocbridge.console.Refusal;
import ocbridge.console.Words;

/** What a room is told of a turn, in words that fit a page: it has buttons where a room has commands. */
record ChatNotices(Words words, ChatActivity activity) {
    /** For a turn that was stopped or failed. */
    String outcome(Turn turn) {
        Failure.Kind kind = turn.failure();
        if (kind == null) {
            return words.say("Stopped.", "Arrêté.");
        }
        Failure failure = new Failure(kind, activity.failureDetail(turn));
        String cause = failure.detail().isEmpty() || kind == Failure.Kind.TOO_LARGE
                ? explain(kind)
                : explain(kind) + " " + failure.detail();
        return failure.isRefusedContent()
                ? cause + "\n"
                        + words.say(
                                "If the provider refuses a picture or a file, every later prompt fails too while the"
                                        + " session holds it. Reset starts afresh.",
                                "Si le fournisseur refuse une image ou un fichier, les messages suivants échouent aussi"
                                        + " tant que la session le contient. Réinitialisez pour repartir de zéro.")
                : cause;
    }

    String explain(Failure.Kind kind) {
        return Refusal.explain(words, kind);
    }

    /** What holds an unfinished turn up, if anything does. */
    Optional<String> delay(Turn turn) {
        if (turn.stopRequested()) {
            return Optional.of(words.say(
                    "Stopping. The agent has not confirmed it yet.",
                    "Arrêt en cours. L’agent ne l’a pas encore confirmé."));
        }
        return activity.retryCause(turn)
                .map(cause -> words.say(
                        "The model's provider is failing (%s). The agent keeps trying.",
                        "Le fournisseur du modèle échoue (%s). L’agent réessaie.", cause.detail()));
    }

    String progress(Turn turn) {
        if (turn.state() == Turn.State.QUEUED) {
            return words.say("Waiting for the agent", "En attente de l’agent");
        }
        return turn.overdue()
                ? words.say("The agent is still running", "L’agent travaille toujours")
                : words.say("Working", "Au travail");
    }
}
