package ocbridge.common.away;

import ocbridge.common.text.Wording;

public enum AwayPhrase implements Wording {
    STARTED(
            "🌙 Away run started in %s. It ends by itself, after %s or $%.2f at most. !away stop ends it now.",
            "🌙 Travail autonome lancé dans %s. Il s’arrêtera seul, après %s ou %.2f $ au plus. !away stop l’arrête tout de suite."),
    RUNNING(
            "🌙 An away run has been going for %s. !away stop ends it.",
            "🌙 Un travail autonome est en cours depuis %s. !away stop l’arrête."),
    USAGE(
            "No away run is going here. Start one with !away and a ticket, or go on from a handoff with !away resume.",
            "Aucun travail autonome en cours ici. Lancez-en un avec !away suivi d’un ticket, ou reprenez une passation avec !away resume."),
    HELP("work on a ticket unattended; also resume, stop", "traiter un ticket sans surveillance ; aussi resume, stop"),

    BAD_TICKET("A ticket is 1 to %d characters.", "Un ticket compte de 1 à %d caractères."),
    NOT_A_REPOSITORY(
            "An away run needs %s to be the top of a git repository, on the daemon's machine.",
            "Un travail autonome exige que %s soit la racine d’un dépôt git, sur la machine de la passerelle."),
    FOLDER_TAKEN("Another away run is at work in %s.", "Un autre travail autonome est en cours dans %s."),
    NO_HANDOFF("There is no handoff to resume from in %s.", "Il n’y a aucune passation à reprendre dans %s."),
    BAD_POLICY("The away policy cannot be used. %s", "La politique du travail autonome est inutilisable. %s"),

    DONE("✅ **Away run finished**", "✅ **Travail autonome terminé**"),
    HANDOFF("📋 **Away run handed off**", "📋 **Travail autonome : passation**"),
    TIME_LIMIT("⏱️ **Away run ended at its time limit**", "⏱️ **Travail autonome arrêté : limite de temps**"),
    COST_LIMIT("💸 **Away run ended at its cost limit**", "💸 **Travail autonome arrêté : limite de coût**"),
    STOPPED("🛑 **Away run stopped**", "🛑 **Travail autonome arrêté**"),
    FAILED("⚠️ **Away run failed**", "⚠️ **Échec du travail autonome**"),
    SPENT("%s · $%.4f", "%s · %.4f $"),
    CHANGES("**Files changed: %d (+%d −%d)**", "**Fichiers modifiés : %d (+%d −%d)**"),
    CHANGES_UNKNOWN(
            "**OpenCode could not say which files changed.**",
            "**OpenCode n’a pas pu dire quels fichiers ont changé.**"),
    REFUSED("**Refused: %d**", "**Refus : %d**"),
    HOW_TO_RESUME(
            "To go on from the handoff, start a run in the same place with `resume` as its ticket.",
            "Pour reprendre à partir de la passation, relancez au même endroit avec `resume` pour ticket.");

    private final String english;
    private final String french;

    AwayPhrase(String english, String french) {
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
