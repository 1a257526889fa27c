package ocbridge.common.workspace.git;

import ocbridge.common.phrase.Wording;

/** Why git did not do something. */
public enum GitPhrase implements Wording {
    NOT_A_REPOSITORY(
            "That needs %s to be the top of a git repository, on the daemon's machine.",
            "Il faut pour cela que %s soit la racine d’un dépôt git, sur la machine de la passerelle."),
    FAILED("Git failed: %s", "Git a échoué : %s"),
    TOO_OLD(
            "Merging needs git 2.38 or newer on the daemon's machine.",
            "La fusion exige git 2.38 ou plus récent sur la machine de la passerelle."),
    UNFINISHED(
            "A git merge or rebase is unfinished in %s. Have it finished or aborted first.",
            "Une fusion ou un rebasage git est inachevé dans %s. Faites-le d’abord terminer ou annuler."),
    BASE_GONE(
            "The branch %s, which this one came from, no longer exists.",
            "La branche %s, d’où vient celle-ci, n’existe plus."),
    BASE_ELSEWHERE(
            "The branch %s is checked out in %s, which I do not change. Merge it there.",
            "La branche %s est extraite dans %s, que je ne modifie pas. Faites la fusion là-bas.");

    private final String english;
    private final String french;

    GitPhrase(String english, String french) {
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
