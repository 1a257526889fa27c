package ocbridge.common.branch;

import ocbridge.common.phrase.Wording;

/** What the daemon says about branches and their changes. */
public enum BranchPhrase implements Wording {
    HELP_BRANCH(
            "say where this conversation works, or move it to a branch",
            "dire où travaille cette conversation, ou la mettre sur une branche"),
    HELP_CHANGES(
            "list what is not yet merged or committed, or show one file",
            "lister ce qui n’est pas encore fusionné ou commité, ou montrer un fichier"),
    HELP_COMMIT("commit the changes", "commiter les modifications"),
    HELP_MERGE(
            "merge this branch into the one that it came from", "fusionner cette branche dans celle d’où elle vient"),
    HELP_DISCARD("drop this branch, after a confirmation", "supprimer cette branche, après confirmation"),
    ON_BRANCH("🌿 On the branch %s, from %s.", "🌿 Sur la branche %s, issue de %s."),
    ON_SHARED("📁 In the shared checkout, on %s.", "📁 Dans la copie de travail commune, sur %s."),
    HOW_TO_BRANCH(
            "!branch and a name moves this conversation to a branch of its own.",
            "!branch suivi d’un nom met cette conversation sur une branche à elle."),
    OTHER_BRANCHES("Other branches: %s", "Autres branches : %s"),
    ENTERED(
            "🌿 Now on the branch %s, from %s, in a new session.",
            "🌿 Désormais sur la branche %s, issue de %s, dans une nouvelle session."),
    LEFT(
            "📁 Now in the shared checkout, in a new session. The branch %s is kept.",
            "📁 Désormais dans la copie de travail commune, dans une nouvelle session. La branche %s est conservée."),
    STAYS_SHARED(
            "📁 This conversation works in the shared checkout, since it could not get a branch. %s",
            "📁 Cette conversation travaille dans la copie commune, faute d’avoir pu créer sa branche. %s"),
    LACKS_UNCOMMITTED(
            "It lacks the shared checkout's uncommitted changes (files: %s).",
            "Elle n’a pas les modifications non commitées de la copie commune (fichiers : %s)."),
    LACKS_IGNORED("It lacks what git ignores: %s", "Elle n’a pas ce que git ignore : %s"),
    BAD_NAME(
            "A branch's name is up to %s letters and digits, with - _ . or / between them.",
            "Un nom de branche compte jusqu’à %s lettres et chiffres, séparés par - _ . ou /."),
    NOT_BY_NUMBER("Give the branch's name, not a number.", "Donnez le nom de la branche, pas un numéro."),
    EXISTS(
            "The repository already has a branch named %s. Choose another name.",
            "Le dépôt a déjà une branche nommée %s. Choisissez un autre nom."),
    HELD("Another conversation works on the branch %s.", "Une autre conversation travaille sur la branche %s."),
    NO_COMMIT(
            "The repository has no commit to branch from. Commit something first.",
            "Le dépôt n’a aucun commit d’où partir. Commitez d’abord quelque chose."),
    DETACHED(
            "The shared checkout is on no branch, so there would be nothing to merge into.",
            "La copie de travail commune n’est sur aucune branche : il n’y aurait rien où fusionner."),
    NO_BRANCH(
            "This conversation works in the shared checkout, so it has no branch of its own.",
            "Cette conversation travaille dans la copie commune : elle n’a pas de branche à elle."),
    NOT_HERE(
            "Only a room or a conversation of the console can change its branch.",
            "Seuls un salon ou une conversation de la console peuvent changer de branche."),
    NOTHING_UNMERGED("Nothing is left to merge.", "Il ne reste rien à fusionner."),
    NOTHING_UNCOMMITTED("Nothing is left to commit.", "Il ne reste rien à commiter."),
    COUNTS("+%s −%s", "+%s −%s"),
    BINARY("binary", "binaire"),
    ADDED("%s, new", "%s, nouveau"),
    DELETED("%s, deleted", "%s, supprimé"),
    RENAMED("%s, was %s", "%s, anciennement %s"),
    HOW_TO_SEE(
            "!changes and a number or a name shows one file.",
            "!changes suivi d’un numéro ou d’un nom montre un fichier."),
    WITHHELD(
            "%s may hold secrets, so its changes are not shown.",
            "%s peut contenir des secrets : ses modifications ne sont pas affichées."),
    PATCH_CUT("Only the beginning of this change is shown.", "Seul le début de cette modification est affiché."),
    NO_MESSAGE(
            "A commit needs a message, such as: Fix the login form",
            "Un commit a besoin d’un message, par exemple : Corrige le formulaire de connexion"),
    COMMITTED("✅ Committed as %s on %s: %s", "✅ Commit %s sur %s : %s"),
    MERGED(
            "✅ Merged %s into %s, which is now at %s. Files changed: %s.",
            "✅ %s est fusionnée dans %s, désormais à %s. Fichiers modifiés : %s."),
    COMMITTED_FIRST(
            "What was not yet committed went in as “%s”.", "Ce qui n’était pas encore commité l’a été sous « %s »."),
    CONFLICTS(
            "⚠️ Nothing was merged. These files conflict with %s: %s",
            "⚠️ Rien n’a été fusionné. Ces fichiers sont en conflit avec %s : %s"),
    IN_THE_WAY(
            "⚠️ Nothing was merged. The shared checkout has uncommitted work in: %s. Once that is committed, the agent can resolve any conflict.",
            "⚠️ Rien n’a été fusionné. La copie commune contient du travail non commité dans : %s. Une fois celui-ci commité, l’agent pourra résoudre les conflits."),
    HOW_TO_RESOLVE(
            "Send !merge resolve to let the agent resolve it, then !merge again.",
            "Envoyez !merge resolve pour que l’agent s’en charge, puis de nouveau !merge."),
    MERGE_USAGE(
            "Write !merge, or !merge resolve after a conflict.", "Écrivez !merge, ou !merge resolve après un conflit."),
    RESOLVE_PROMPT(
            "Run `git merge %s` here, resolve every conflict so that the intent of both sides is kept, and commit the merge. Stay on this branch, and push nothing. Then say how you resolved each file.",
            "Lance `git merge %s` ici, résous chaque conflit en gardant l’intention des deux côtés, et commite la fusion. Reste sur cette branche, et ne pousse rien. Dis ensuite comment tu as résolu chaque fichier."),
    WOULD_DISCARD(
            "🗑️ This drops the branch %s with its worktree and its sessions, for good.",
            "🗑️ Cela supprime définitivement la branche %s, sa copie de travail et ses sessions."),
    LOSES_FILES(
            "Unmerged files that would be lost: %s (+%s −%s): %s",
            "Fichiers non fusionnés qui seraient perdus : %s (+%s −%s) : %s"),
    LOSES_COMMITS("Unmerged commits that would be lost: %s", "Commits non fusionnés qui seraient perdus : %s"),
    LOSES_IGNORED("Ignored files that would be lost: %s", "Fichiers ignorés qui seraient perdus : %s"),
    LOSES_NOTHING(
            "All its work is merged, so nothing would be lost.",
            "Tout son travail est fusionné : rien ne serait perdu."),
    HOW_TO_CONFIRM("To confirm, send !discard yes", "Pour confirmer, envoyez !discard oui"),
    LOSS_CHANGED(
            "The branch has changed since. Look again at what would be lost.",
            "La branche a changé depuis. Regardez de nouveau ce qui serait perdu."),
    DISCARDED(
            "🗑️ The branch %s is gone. The next prompt starts a new session.",
            "🗑️ La branche %s est supprimée. Le prochain message ouvre une nouvelle session.");

    private final String english;
    private final String french;

    BranchPhrase(String english, String french) {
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
