package ocbridge.common.budget;

import ocbridge.common.phrase.Wording;

/** What the daemon says about cost. */
public enum BudgetPhrase implements Wording {
    HELP_USAGE("show what has been spent", "afficher ce qui a été dépensé"),
    TOTAL_BUDGET("The total daily budget", "Le budget quotidien total"),
    BUDGET_OF("The daily budget of %s", "Le budget quotidien de %s"),
    USED("%s: %s of %s used.", "%s : %s utilisés sur %s."),
    WARNING(
            "⚠️ %s At the cap, its work stops until midnight.",
            "⚠️ %s Au plafond, son travail s’arrête jusqu’à minuit."),
    SPENT(
            "%s (%s) is used up. It returns at midnight (%s), in %s.",
            "%s (%s) est épuisé. Il revient à minuit (%s), dans %s."),
    STOPPING("🛑 %s The work that it pays for here is stopped.", "🛑 %s Le travail qu’il paie ici est arrêté."),
    NO_PRICE(
            "⚠️ The model %s reports no cost, so no budget can limit it.",
            "⚠️ Le modèle %s n’indique aucun coût : aucun budget ne peut le limiter."),
    HEADING("Spent today, and in 30 days: %s · %s", "Dépensé aujourd’hui, et en 30 jours : %s · %s"),
    BY_PERSON("By person", "Par personne"),
    BY_TOKEN("By token", "Par jeton"),
    BY_PROJECT("By project", "Par projet"),
    BY_MODEL("By model", "Par modèle"),
    LINE("%s: %s · %s", "%s : %s · %s"),
    UNPRICED("%s (no price)", "%s (sans prix)");

    private final String english;
    private final String french;

    BudgetPhrase(String english, String french) {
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
