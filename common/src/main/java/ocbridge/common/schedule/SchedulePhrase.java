package ocbridge.common.schedule;

import ocbridge.common.phrase.Wording;

/** What the daemon says about routines. */
public enum SchedulePhrase implements Wording {
    HELP_SCHEDULE(
            "run a prompt later or regularly, or list the routines",
            "lancer un message plus tard ou régulièrement, ou lister les routines"),
    HELP_UNSCHEDULE("remove a routine", "retirer une routine"),
    NONE(
            "No routine here. For example: !schedule every weekday at 08:00 run the tests",
            "Aucune routine ici. Par exemple : !schedule en semaine à 8h lance les tests"),
    WHEN(
            "When should it run? Write the time first, such as “in 20m”, “tomorrow at 8h30”, “every weekday at 08:00” or “every 2h”, and then the prompt.",
            "Quand faut-il le lancer ? Écrivez d’abord le moment, comme « dans 20 min », « demain à 8h30 », « en semaine à 8h » ou « toutes les 2 h », puis le message."),
    HOW_OFTEN(
            "A routine can repeat on days of the week, as in “every friday at 16:00”, or at an interval, as in “every 2h”. It cannot be monthly or fortnightly.",
            "Une routine peut se répéter certains jours de la semaine, comme « chaque vendredi à 16h », ou à intervalle, comme « toutes les 2 h ». Elle ne peut être ni mensuelle ni bimensuelle."),
    WHAT(
            "What should it run? Write the prompt after the time.",
            "Que faut-il lancer ? Écrivez le message après le moment."),
    WHAT_TIME(
            "At what time? Send it again with one, such as “at 08:00”.",
            "À quelle heure ? Renvoyez-le en la précisant, comme « à 8h »."),
    MORNING_OR_EVENING(
            "Do you mean %s or %s? Send it again with one of those.",
            "Voulez-vous dire %s ou %s ? Renvoyez-le avec l’une des deux."),
    WHICH_DAY(
            "Do you mean %s or %s? Send it again with one of those dates.",
            "Voulez-vous dire le %s ou le %s ? Renvoyez-le avec l’une de ces dates."),
    UNCLEAR_REST(
            "Is “%s” part of the time? If so, list the days that you want, and make one routine for each time of day. If it begins the prompt, put a colon before it.",
            "« %s » fait-il partie du moment ? Si oui, énumérez les jours voulus, et faites une routine par heure de la journée. Si c’est le début du message, mettez deux-points devant."),
    NO_SUCH_TIME("There is no such date or time: %s", "Cette date ou cette heure n’existe pas : %s"),
    PASSED("That time has passed: %s.", "Ce moment est passé : %s."),
    TOO_FAR("A routine must first run within a year.", "Une routine doit commencer dans moins d’un an."),
    TOO_OFTEN("The shortest interval is %s minutes.", "L’intervalle le plus court est de %s minutes."),
    TOO_LONG("A routine may have %s characters.", "Une routine peut compter %s caractères."),
    TOO_MANY(
            "A conversation may have %s routines, and the daemon %s. Remove one with !unschedule.",
            "Une conversation peut avoir %s routines, et le démon %s. Retirez-en une avec !unschedule."),
    NO_COMMAND(
            "A routine runs a prompt, or !away with a ticket, and no other command.",
            "Une routine lance un message, ou !away avec un ticket, et aucune autre commande."),
    NO_SUCH("Which routine? !schedule lists their numbers.", "Quelle routine ? !schedule donne leurs numéros."),
    ONCE("once", "une fois"),
    EVERY("every %s", "toutes les %s"),
    DAILY("every day at %s", "tous les jours à %s"),
    WEEKLY("every %s at %s", "chaque %s à %s"),
    NEXT("next on %s", "prochaine fois le %s"),
    IS_PAUSED("paused until !schedule resume %s", "en pause jusqu’à !schedule resume %s"),
    LINE("%s. %s · %s · %s · %s", "%s. %s · %s · %s · %s"),
    ADDED("⏰ Routine %s", "⏰ Routine %s"),
    REMOVED("Routine %s is removed: %s", "La routine %s est retirée : %s"),
    RUNS("⏰ Routine %s runs: %s", "⏰ La routine %s démarre : %s"),
    RUNS_LATE(
            "⏰ Routine %s runs late. It was due on %s: %s",
            "⏰ La routine %s démarre en retard. Elle était prévue le %s : %s"),
    SKIPPED(
            "⏰ Routine %s is skipped this time, since its last run has not ended.",
            "⏰ La routine %s est sautée cette fois : son exécution précédente n’est pas finie."),
    NOT_STARTED("⏰ Routine %s did not start. %s", "⏰ La routine %s n’a pas démarré. %s"),
    KEPT("It is kept: !schedule resume %s runs it.", "Elle est conservée : !schedule resume %s la lance."),
    PAUSED(
            "⏸️ Routine %1$s is paused, after %2$s failures in a row. !schedule resume %1$s starts it again.",
            "⏸️ La routine %1$s est en pause, après %2$s échecs de suite. !schedule resume %1$s la relance."),
    AUTHOR_GONE("Its author, %s, may no longer use the agent.", "Son auteur, %s, ne peut plus utiliser l’agent."),
    CANNOT_REPORT("The bot could not speak here.", "Le bot ne pouvait pas parler ici.");

    private final String english;
    private final String french;

    SchedulePhrase(String english, String french) {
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
