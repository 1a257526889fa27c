package ocbridge.matrix.command;

import ocbridge.common.text.Wording;

/** What the bot says about models, sessions, projects and changes. */
enum CommandPhrase implements Wording {
    HELP_MODEL("list the models, or switch", "lister les modèles, ou en changer"),
    HELP_AGENT("list the agents, or switch", "lister les agents, ou en changer"),
    HELP_SESSIONS("list the sessions that can be taken up", "lister les sessions à reprendre"),
    HELP_USE("take up a session", "reprendre une session"),
    HELP_PROJECT("list the projects, or switch", "lister les projets, ou en changer"),
    HELP_DIFF("show what the last prompt changed", "voir ce que le dernier message a modifié"),
    HELP_UNDO("take back the last prompt and its changes", "annuler le dernier message et ses modifications"),
    HELP_REDO("bring back all that was undone", "rétablir tout ce qui a été annulé"),
    HELP_COMPACT("summarise the session to free its context", "résumer la session pour libérer son contexte"),
    HELP_RUN("list commands and skills, or run one", "lister les commandes et compétences, ou en lancer une"),
    ARGUMENT_NAME("name", "nom"),
    ARGUMENT_REASON("reason", "raison"),
    ARGUMENT_TEXT("text", "texte"),
    ARGUMENT_PROMPT("prompt", "message"),
    PICK("Choose with !%s and a number or a name:", "Choisissez avec !%s et un numéro ou un nom :"),
    MORE(
            "… and %s more. Give part of a name to narrow the list.",
            "… et %s de plus. Donnez une partie du nom pour réduire la liste."),
    NO_CHOICE("There is nothing to choose from.", "Il n’y a rien à choisir."),
    UNKNOWN("⚠️ Nothing matches “%s”. !%s shows the list.", "⚠️ Rien ne correspond à « %s ». !%s affiche la liste."),
    MODEL_SET("✅ Model from the next prompt on: %s", "✅ Modèle dès le prochain message : %s"),
    AGENT_SET("✅ Agent from the next prompt on: %s", "✅ Agent dès le prochain message : %s"),
    PROJECT_SET(
            "📁 The next prompt starts a new session in %s",
            "📁 Le prochain message ouvre une nouvelle session dans %s"),
    PROJECT_SAME("📁 Already in %s", "📁 Déjà dans %s"),
    SESSION_LINE("%s · %s · %s ago", "%s · %s · il y a %s"),
    LIST_FIRST(
            "Send !sessions first: the numbers are those of its list.",
            "Envoyez d’abord !sessions : les numéros sont ceux de sa liste."),
    RESUMED("✅ Going on with “%s”.", "✅ Reprise de « %s »."),
    TAKEN("⚠️ That session is in use elsewhere, or gone.", "⚠️ Cette session est utilisée ailleurs, ou n’existe plus."),
    NO_PROMPT("This session has no prompt to act on.", "Cette session n’a aucun message sur lequel agir."),
    NO_CHANGES(
            "The last prompt changed no file that git can see.",
            "Le dernier message n’a modifié aucun fichier visible par git."),
    CHANGES("Files changed: %s (+%s −%s)", "Fichiers modifiés : %s (+%s −%s)"),
    UNDONE(
            "↩️ Undid “%s”. !redo brings it back, until the next prompt.",
            "↩️ « %s » est annulé. !redo le rétablit, jusqu’au prochain message."),
    UNDONE_SEVERAL(
            "↩️ Undid %2$s prompts, from “%1$s” on. !redo brings them back, until the next prompt.",
            "↩️ %2$s messages sont annulés, à partir de « %1$s ». !redo les rétablit, jusqu’au prochain message."),
    FILES_RESTORED("Files put back as they were: %s", "Fichiers remis comme avant : %s"),
    COMMIT_STAYS(
            "A git commit was made since, and it stays: only the files were put back.",
            "Un commit git a été fait depuis, et il reste : seuls les fichiers ont été remis."),
    TOO_FEW_PROMPTS(
            "⚠️ Nothing was undone. Prompts that this session can undo: %s.",
            "⚠️ Rien n’a été annulé. Messages que cette session peut annuler : %s."),
    UNDO_USAGE(
            "Write !undo, or !undo 3 for three prompts. !redo takes no number: it brings all of them back.",
            "Écrivez !undo, ou !undo 3 pour trois messages. !redo ne prend pas de nombre : il les rétablit tous."),
    CONFLICTS(
            "⚠️ Nothing was changed. These files may hold another conversation's work, which would be lost: %s. To go on all the same, send !%s force",
            "⚠️ Rien n’a été modifié. Ces fichiers peuvent contenir le travail d’une autre conversation, qui serait perdu : %s. Pour continuer quand même, envoyez !%s force"),
    REDONE("↪️ Brought back all that was undone.", "↪️ Tout ce qui était annulé est rétabli."),
    FOLDER_BUSY(
            "⏳ Another conversation is at work in this project. Try again when it is done.",
            "⏳ Une autre conversation travaille dans ce projet. Réessayez quand elle aura fini."),
    NOTHING_UNDONE("Nothing is undone.", "Rien n’est annulé."),
    RUNS_UNASKED(
            "⚠️ “%s” was not run: it could run shell commands without your approval. Ask for the same in a prompt.",
            "⚠️ « %s » n’a pas été lancé : des commandes shell pourraient s’exécuter sans votre accord. Faites la même demande dans un message."),
    DEFAULT("left to OpenCode", "au choix d’OpenCode"),
    DETAILS(
            "Model: %s\nAgent: %s\nProject: %s\nWaiting prompts: %s\nOpen requests: %s\nCost: $%.4f",
            "Modèle : %s\nAgent : %s\nProjet : %s\nMessages en attente : %s\nAutorisations et questions ouvertes : %s\nCoût : %.4f $");

    private final String english;
    private final String french;

    CommandPhrase(String english, String french) {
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
