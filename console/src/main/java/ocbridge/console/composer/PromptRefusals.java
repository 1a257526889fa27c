package ocbridge.console.composer;

import ocbridge.common.action.PromptResult;
import ocbridge.console.Refusal;

/** Words the reasons for which the core takes no prompt. */
public final class PromptRefusals {
    private PromptRefusals() {}

    public static void requireAccepted(PromptResult result) {
        if (result instanceof PromptResult.Refused refused) {
            throw of(refused);
        }
    }

    static Refusal of(PromptResult.Refused refused) {
        return switch (refused) {
            case TRANSPORT_OFF ->
                new Refusal(
                        409,
                        "This conversation's transport is switched off, so it takes no prompt.",
                        "Le transport de cette conversation est désactivé : elle n’accepte aucun message.");
            case SESSION_RESET ->
                new Refusal(
                        409,
                        "This turtle's session was reset. Only the turtle can start another.",
                        "La session de cette tortue a été réinitialisée. Seule la tortue peut en ouvrir une autre.");
            case UNATTENDED ->
                new Refusal(
                        409,
                        "An away run takes no prompt. Resume it from the front page.",
                        "Un travail autonome n’accepte aucun message. Reprenez-le depuis la page d’accueil.");
            case FILES_NOT_ALLOWED ->
                new Refusal(
                        400,
                        "No file is attached for a turtle, since any player who has its token could read it.",
                        "Aucun fichier n’est joint pour une tortue, car tout joueur qui a son jeton pourrait le lire.");
            case RUNS_UNASKED ->
                new Refusal(
                        400,
                        "That could run shell commands without approval. Ask for the same in a prompt.",
                        "Cela pourrait lancer des commandes shell sans accord. Demandez la même chose dans un message.");
            case NOTHING_TO_COMPACT ->
                new Refusal(
                        409, "This conversation has no prompt yet.", "Cette conversation n’a encore aucun message.");
        };
    }
}
