package ocbridge.matrix.request;

import ocbridge.common.text.Wording;

enum RequestPhrase implements Wording {
    SHELL("🔐 **#%s** %s wants to run:", "🔐 **#%s** %s veut exécuter :"),
    OUTSIDE_FOLDER("🔐 **#%s** %s wants to reach outside its folder:", "🔐 **#%s** %s veut sortir de son dossier :"),
    OTHER("🔐 **#%s** %s asks for %s:", "🔐 **#%s** %s demande %s :"),
    AGENT("The agent", "L’agent"),
    SUBAGENT("A subagent", "Un sous-agent"),
    TURTLE("The turtle %s", "La tortue %s"),
    IN_FOLDER("In the folder %s.", "Dans le dossier %s."),
    IN_BACKGROUND("In the background.", "En arrière-plan."),
    HOW_TO_DECIDE("`!allow %1$s` · `!deny %1$s [reason]`", "`!allow %1$s` · `!deny %1$s [raison]`"),
    HOW_TO_GRANT(" · `!always %s` also allows %s here", " · `!always %s` autorise aussi %s ici"),
    HOW_TO_PICK("Reply with a number, or in your own words.", "Répondez par un numéro, ou avec vos mots."),
    HOW_TO_PICK_SEVERAL(
            "Reply with one or several numbers, or in your own words.",
            "Répondez par un ou plusieurs numéros, ou avec vos mots."),
    HOW_TO_WRITE("Reply in your own words.", "Répondez avec vos mots."),

    ALLOWED("✅ #%s allowed.", "✅ #%s autorisé."),
    ALWAYS(
            "✅ #%s allowed. Granted in this conversation, until !new: %s",
            "✅ #%s autorisé. Accordé dans cette conversation, jusqu’à !new : %s"),
    DENIED("🚫 #%s denied.", "🚫 #%s refusé."),
    ANSWERED("✅ #%s answered.", "✅ #%s : réponse transmise."),
    TIMED_OUT("⌛ #%s got no answer in time, so it was denied.", "⌛ #%s est resté sans réponse : il a été refusé."),
    ELSEWHERE("☑️ #%s was answered elsewhere.", "☑️ #%s a reçu une réponse ailleurs."),
    DENIED_TOO_LATE(
            "❗ #%s had already been accepted elsewhere, so the denial had no effect.",
            "❗ #%s avait déjà été accepté ailleurs : le refus est resté sans effet."),
    NOT_TAKEN_YET(
            "🕓 #%s: OpenCode has not confirmed your answer yet. I will say what becomes of it.",
            "🕓 #%s : OpenCode n’a pas encore confirmé votre réponse. Je vous dirai ce qu’il en est."),
    NO_EFFECT(
            "☑️ #%s ended before OpenCode got your answer, which had no effect.",
            "☑️ #%s a pris fin avant qu’OpenCode reçoive votre réponse, qui est restée sans effet."),
    UNCONFIRMED(
            "❔ #%s: I sent your answer, but OpenCode did not confirm it. It may have taken effect.",
            "❔ #%s : j’ai transmis votre réponse, mais OpenCode ne l’a pas confirmée. Elle a pu prendre effet."),

    WITHDRAWN("☑️ #%s is closed: its turn has ended.", "☑️ #%s est close : son tour est terminé."),
    ONLY_ONCE(
            "A turtle's requests are approved one at a time: !allow %s.",
            "Les demandes d’une tortue s’autorisent une par une : !allow %s."),
    NONE_OPEN("No request is open.", "Aucune demande n’est ouverte."),
    NOT_OPEN("That request is not open. Open: %s", "Cette demande n’est pas ouverte. Ouvertes : %s"),
    WHICH(
            "Say which request you mean, as in !%s %s. Open: %s",
            "Précisez la demande, par exemple !%s %s. Ouvertes : %s"),
    IS_QUESTION(
            "#%1$s is a question: !answer %1$s, then your answer.",
            "#%1$s est une question : !answer %1$s, puis votre réponse."),
    IS_PERMISSION(
            "#%1$s is a permission: !allow %1$s or !deny %1$s.",
            "#%1$s est une permission : !allow %1$s ou !deny %1$s."),
    ONLY_ONE("That question takes a single choice.", "Cette question n’accepte qu’un choix."),
    REACTION_UNSAFE(
            "🔒 Reactions are not encrypted, so 👍 does not approve in this room. Write !allow %s.",
            "🔒 Les réactions ne sont pas chiffrées : 👍 n’autorise rien dans ce salon. Écrivez !allow %s."),

    HELP_ALLOW("allow a request once", "autoriser une demande une fois"),
    HELP_ALWAYS(
            "allow it, and its like in this conversation",
            "l’autoriser, ainsi que ses semblables dans cette conversation"),
    HELP_DENY("refuse it; with a reason the agent goes on", "la refuser ; avec une raison, l’agent continue"),
    HELP_ANSWER("answer one of several open questions", "répondre à l’une des questions ouvertes");

    private final String english;
    private final String french;

    RequestPhrase(String english, String french) {
        this.english = english;
        this.french = french;
    }

    @Override
    public String english() {
        return english;
    }

    @Override
    public String french() {
        return french;
    }
}
