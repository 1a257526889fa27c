package ocbridge.common.turtle;

import ocbridge.common.phrase.Wording;

/** What the daemon says about turtles that take orders. */
public enum TurtlePhrase implements Wording {
    HELP_TURTLES("list the turtles that take orders", "lister les tortues qui prennent des ordres"),
    HELP_TURTLE("let the agent drive a turtle, or let it go", "laisser l’agent piloter une tortue, ou la libérer"),
    OFF(
            "The agent may not drive turtles. The admin can set TURTLE_ACTIONS=on.",
            "L’agent ne peut pas piloter de tortue. L’admin peut régler TURTLE_ACTIONS=on."),
    NONE(
            "No turtle takes orders. On the turtle, run: opencc --serve",
            "Aucune tortue ne prend d’ordres. Sur la tortue, lancez : opencc --serve"),
    AT("%s (token %s) · at %s · fuel %s", "%s (jeton %s) · en %s · carburant %s"),
    FROM_START("%s (token %s) · %s from its start · fuel %s", "%s (jeton %s) · à %s de son départ · carburant %s"),
    ABSENT("%s (token %s) · does not answer", "%s (jeton %s) · ne répond pas"),
    IN_USE("%s · in use", "%s · occupée"),
    TAKEN(
            "🐢 The agent now drives %s. Any player can pose as a turtle, so edits now need approval here too, and nothing is granted for always.",
            "🐢 L’agent pilote désormais %s. N’importe quel joueur peut se faire passer pour une tortue : ici, les modifications demandent donc aussi un accord, et rien n’est accordé pour toujours."),
    RELEASED("🐢 %s is free.", "🐢 %s est libre."),
    NONE_HELD("This conversation has no turtle.", "Cette conversation n’a pas de tortue."),
    NOT_SERVING("That turtle no longer takes orders.", "Cette tortue ne prend plus d’ordres."),
    HELD(
            "Another conversation drives that turtle. Free it there with !turtle off, or in the console.",
            "Une autre conversation pilote cette tortue. Libérez-la là-bas avec !turtle off, ou dans la console."),
    UNKNOWN_KEY(
            "No turtle of this token has synced with that key.",
            "Aucune tortue de ce jeton ne s’est annoncée avec cette clé."),
    TOO_MANY("A token may have %s turtles.", "Un jeton peut avoir %s tortues.");

    private final String english;
    private final String french;

    TurtlePhrase(String english, String french) {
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
