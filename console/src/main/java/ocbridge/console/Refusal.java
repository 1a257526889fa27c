package ocbridge.console;

import static java.util.Objects.requireNonNull;

import io.javalin.http.Context;
import java.util.Map;
import ocbridge.common.agent.Attachment;
import ocbridge.common.failure.Failure;
import ocbridge.common.workspace.FileRefusal;

/** An HTTP error response. Its message is a sentence for the admin. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final int status;
    private final String french;

    /** For a call that only a script or a faulty page can make. */
    public Refusal(int status, String english) {
        this(status, english, english);
    }

    public Refusal(int status, String english, String french) {
        super(english, null, false, false);
        this.status = status;
        this.french = french;
    }

    public static Refusal of(FileRefusal refusal) {
        String french = switch (refusal.reason()) {
            case ELSEWHERE -> "Le dossier du projet n’est pas sur cette machine.";
            case HOME_FOLDER ->
                "Un dossier personnel entier n’est pas affiché. Réglez OPENCODE_WORKSPACE sur un projet.";
            case MISSING -> "Le projet n’a pas ce fichier.";
            case FORBIDDEN -> "Ce fichier ne peut pas sortir du projet.";
            case NOT_A_FILE -> "Ce n’est pas un fichier.";
            case TOO_LARGE -> "Ce fichier est trop volumineux.";
        };
        int status = refusal.reason() == FileRefusal.Reason.TOO_LARGE ? 413 : 404;
        return new Refusal(status, requireNonNull(refusal.getMessage()), french);
    }

    public static Refusal of(Failure failure) {
        int status = switch (failure.kind()) {
            case BUSY, QUEUE_FULL -> 409;
            case SESSION_GONE -> 404;
            case TOO_LARGE -> 413;
            case STORAGE, INTERNAL -> 500;
            default -> 502;
        };
        String detail = failure.kind() == Failure.Kind.TOO_LARGE ? "" : failure.detail();
        // Details are in English. Only what the agent or the model's provider said is worth that to a French reader.
        boolean isQuoted =
                failure.kind() == Failure.Kind.UPSTREAM_REFUSED || failure.kind() == Failure.Kind.AGENT_FAILED;
        return new Refusal(
                status,
                (explain(Words.ENGLISH, failure.kind()) + " " + detail).strip(),
                (explain(Words.FRENCH, failure.kind()) + " " + (isQuoted ? detail : "")).strip());
    }

    public static String explain(Words words, Failure.Kind failure) {
        return switch (failure) {
            case BUSY, QUEUE_FULL ->
                words.say(
                        "A turn is still running. Wait for it, or stop it first.",
                        "Un tour est encore en cours. Attendez-le, ou arrêtez-le d’abord.");
            case UPSTREAM_DOWN, UPSTREAM_SILENT -> words.say("The agent is not reachable.", "L’agent est injoignable.");
            case UPSTREAM_PASSWORD ->
                words.say(
                        "OpenCode refuses the password. Check OPENCODE_SERVER_PASSWORD, or this backend's own.",
                        "OpenCode refuse le mot de passe. Vérifiez OPENCODE_SERVER_PASSWORD, ou celui de ce backend.");
            case UNSUPPORTED -> words.say("The agent cannot do that here.", "L’agent ne peut pas faire cela ici.");
            case NO_FILE_CHANGES ->
                words.say(
                        "This backend does not record what each prompt changed.",
                        "Ce backend ne garde pas ce que chaque message a modifié.");
            case NO_COMPACTION ->
                words.say(
                        "This backend cannot be asked to compact a session.",
                        "Ce backend ne compacte pas une session sur demande.");
            case NO_PICTURES ->
                words.say(
                        "This backend takes no pictures, so nothing was run.",
                        "Ce backend n’accepte pas les images : rien n’a été exécuté.");
            case UPSTREAM_REFUSED -> words.say("The agent refused.", "L’agent a refusé.");
            case SESSION_GONE -> words.say("The session does not exist any more.", "La session n’existe plus.");
            case UPSTREAM_TOO_OLD ->
                words.say("This OpenCode is too old. Upgrade it.", "Cet OpenCode est trop ancien. Mettez-le à jour.");
            case FOLDER_GONE ->
                words.say(
                        "The agent cannot open the project's folder. It may have been deleted or moved.",
                        "L’agent ne peut pas ouvrir le dossier du projet. Il a peut-être été supprimé ou déplacé.");
            case TOO_LARGE ->
                words.say(
                        "A prompt's files may total %d MB.",
                        "Les fichiers d’un message peuvent totaliser %d Mo.", Attachment.MAX_TOTAL_MB);
            case CUT_SHORT ->
                words.say(
                        "The answer was cut short by the model's output limit or its provider's filter.",
                        "La réponse a été tronquée par la limite de sortie du modèle ou le filtre de son fournisseur.");
            case NO_WORKTREE ->
                words.say(
                        "This conversation's worktree could not be made, so nothing was run.",
                        "La copie de travail de cette conversation n’a pas pu être créée : rien n’a été lancé.");
            case CUT_OFF ->
                words.say(
                        "The turn was cut off, and was not run again.",
                        "Le tour a été interrompu, et n’a pas été relancé.");
            case AGENT_FAILED -> words.say("The agent failed.", "L’agent a échoué.");
            case EMPTY_REPLY ->
                words.say("The agent ended with an empty reply.", "L’agent a terminé sur une réponse vide.");
            case TOOL_DENIED ->
                words.say(
                        "The turn ended because a request was denied.",
                        "Le tour a pris fin parce qu’une demande a été refusée.");
            case BACKEND_REMOVED ->
                words.say(
                        "This conversation’s backend is no longer in the settings. Choose another.",
                        "Le backend de cette conversation n’est plus dans les réglages. Choisissez-en un autre.");
            case PROJECT_UNTRUSTED ->
                words.say(
                        "That backend would obey the project’s own settings without asking, so nothing was sent to it. Move them out of the project, or choose another backend.",
                        "Ce backend obéirait sans demander aux réglages du projet ; rien ne lui a été envoyé. Sortez-les du projet, ou choisissez un autre backend.");
            case POLICY_UNENFORCEABLE ->
                words.say(
                        "That backend cannot be made to obey this conversation’s rules on tools, so nothing was sent to it. Choose another. A chat can also use it with APPROVALS=opencode.",
                        "Ce backend ne peut pas être contraint à suivre les règles de cette conversation sur les outils ; rien ne lui a été envoyé. Choisissez-en un autre. Une discussion peut aussi l’utiliser avec APPROVALS=opencode.");
            case DECISION_REFUSED ->
                words.say(
                        "The agent would not take the answer to a request, so the turn is being stopped.",
                        "L’agent n’a pas accepté la réponse à une demande ; le tour est donc arrêté.");
            case STOP_UNCONFIRMED ->
                words.say(
                        "The agent did not confirm the stop, so it may still be at work.",
                        "L’agent n’a pas confirmé l’arrêt ; il travaille peut-être encore.");
            case STORAGE ->
                words.say(
                        "The database cannot be written. Free some space in DATA_DIR, or check PostgreSQL.",
                        "Impossible d’écrire dans la base de données. Libérez de la place dans DATA_DIR, ou vérifiez PostgreSQL.");
            case INTERNAL ->
                words.say(
                        "The daemon failed. Its log has the cause.",
                        "Le démon a échoué. Son journal en donne la cause.");
        };
    }

    public int status() {
        return status;
    }

    public String in(Words words) {
        return words.say(requireNonNull(getMessage()), french);
    }

    public void answer(Context context) {
        context.status(status).json(Map.of("message", in(Words.of(context))));
    }
}
