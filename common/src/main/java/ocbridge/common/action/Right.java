package ocbridge.common.action;

import ocbridge.common.actor.Actor;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Wording;

/** What only an owner or the admin may do, each with the sentence that refuses it. Prompting, steering and stopping one's own turns need no right. */
public enum Right implements Wording {
    DECIDE("Only an owner can allow or deny a request.", "Seul un propriétaire peut accorder ou refuser une demande."),
    ANSWER_OWNER(
            "Only an owner can answer an owner's turn in free text. Pick an option, or use !steer.",
            "Seul un propriétaire peut répondre en texte libre au tour d’un propriétaire. Choisissez une option, ou utilisez !steer."),
    STOP_OTHERS(
            "Only an owner can stop somebody else's work.",
            "Seul un propriétaire peut arrêter le travail de quelqu’un d’autre."),
    SWITCH(
            "Only an owner can change the project, the backend, the model, the agent or a room's settings.",
            "Seul un propriétaire peut changer le projet, le backend, le modèle, l’agent ou les réglages du salon."),
    SESSION(
            "Only an owner can start, list, switch, rename or compact sessions.",
            "Seul un propriétaire peut ouvrir, lister, changer, renommer ou compacter les sessions."),
    RUN(
            "Only an owner can run the agent's commands and skills.",
            "Seul un propriétaire peut lancer les commandes et compétences de l’agent."),
    FETCH(
            "Only an owner can fetch files and changes.",
            "Seul un propriétaire peut récupérer des fichiers et des modifications."),
    MERGE(
            "Only an owner can branch, commit, merge or discard.",
            "Seul un propriétaire peut créer une branche, valider, fusionner ou abandonner."),
    UNDO("Only an owner can undo or redo.", "Seul un propriétaire peut annuler ou rétablir."),
    AWAY("Only an owner can start an away run.", "Seul un propriétaire peut lancer un travail autonome."),
    SCHEDULE("Only an owner can add or remove a routine.", "Seul un propriétaire peut ajouter ou retirer une routine."),
    DRIVE("Only an owner can take or free a turtle.", "Seul un propriétaire peut prendre ou libérer une tortue."),
    SEE_ALL_USAGE(
            "Only an owner can see what others have spent.",
            "Seul un propriétaire peut voir ce que les autres ont dépensé.");

    private final String english;
    private final String french;

    Right(String english, String french) {
        this.english = english;
        this.french = french;
    }

    public boolean isHeldBy(Actor actor) {
        return switch (actor.kind()) {
            case MATRIX_USER, ADMIN, AWAY_RUN, BRIDGE -> true;
            case MATRIX_MEMBER, TURTLE_TOKEN -> false;
        };
    }

    /** @throws Declined with this right as its wording */
    public void require(Actor actor) {
        if (!isHeldBy(actor)) {
            throw new Declined(this);
        }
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
