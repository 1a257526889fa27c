package ocbridge.common.away.policy;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ocbridge.common.phrase.Phrase;

/** What is refused even if the policy file allows it. */
final class ForbiddenCommands {

    /** @param programs a pattern for the name, whatever folder it is in
     * @param arguments a pattern for any one argument; empty if the program is refused whole */
    private record Ban(Phrase reason, String programs, String arguments) {
        boolean hits(List<String> words) {
            return words.get(0).replaceFirst(".*/", "").matches(programs)
                    && (arguments.isEmpty() || words.stream().skip(1).anyMatch(word -> word.matches(arguments)));
        }
    }

    private static final Set<String> HARMLESS = Set.of("status", "diff", "log", "show", "blame", "ls-files", "test");
    private static final List<Ban> BANS = List.of(
            new Ban(
                    Phrase.REFUSAL_ROOT,
                    "sudo|sudoedit|su|doas|pkexec|run0|chown|chroot|mount|umount|docker|podman",
                    ""),
            new Ban(
                    Phrase.REFUSAL_PACKAGES,
                    "apt|apt-get|aptitude|dpkg|dnf|yum|rpm|zypper|pacman|yay|paru|apk|brew|port|snap|flatpak|nix-env|pip[\\d.]*|pipx|gem|conda|mamba|micromamba|luarocks|npx|pnpx|bunx|uvx|rustup|twine",
                    ""),
            new Ban(
                    Phrase.REFUSAL_PACKAGES,
                    "npm|pnpm|yarn|bun|cargo|go|uv|poetry|composer|bundle|dotnet",
                    "i|ci|install|add|get|remove|rm|uninstall|update|up|upgrade|sync|require|link|publish|unpublish|exec|x|dlx|pip"),
            new Ban(
                    Phrase.REFUSAL_PACKAGES,
                    "mvnw?|gradlew?|make",
                    "(.*:)?(install|uninstall|deploy|publish.*)|release:.*"),
            new Ban(
                    Phrase.REFUSAL_MAVEN,
                    "mvnw?",
                    "(.*[:.])?(maven-)?(install|deploy|release|scm|exec|antrun|jib|docker)(-maven)?(-plugin)?:.*|.*:(get|purge.*)"),
            new Ban(Phrase.REFUSAL_PACKAGES, "python[\\d.]*", "(-m)?pip"),
            new Ban(
                    Phrase.REFUSAL_GIT,
                    "git",
                    "push|send-email|reset|clean|checkout|restore|switch|rebase|rm|stash|gc|prune|reflog|filter-branch|filter-repo|update-ref"
                            + "|worktree|submodule|config|remote|--amend|--force|--delete|-D"),
            new Ban(Phrase.REFUSAL_GIT, "gh|glab", ""),
            new Ban(
                    Phrase.REFUSAL_GIT_OUTPUT,
                    "git",
                    "--output.*|--no-i.*|--ext-diff|--exec.*|--config-env.*|--open-files-in-pager.*|-O.*"),
            new Ban(Phrase.REFUSAL_DELETING, "rm|rmdir|unlink|shred|truncate|dd|mkfs.*", ""),
            new Ban(Phrase.REFUSAL_DELETING, "find|rsync", "--?delete.*|-(exec|ok)(dir)?"),
            new Ban(
                    Phrase.REFUSAL_KILLING,
                    "kill|pkill|killall|shutdown|reboot|halt|poweroff|init|systemctl|service|loginctl|launchctl",
                    ""),
            new Ban(
                    Phrase.REFUSAL_INDIRECT,
                    "env|eval|exec|command|builtin|source|\\.|xargs|nohup|setsid|time|timeout|nice|watch|busybox",
                    ""),
            new Ban(Phrase.REFUSAL_INDIRECT, "(ba|z|da|k|fi)?sh", "-\\w*[cs]\\w*"));

    private ForbiddenCommands() {}

    /** @param command with no quotes, and single spaces */
    static Optional<Phrase> reason(String command) {
        List<String> words = List.of(command.split(" ", -1));
        if (command.matches("git (-c .*|(branch|tag)\\b.* -[dfM]\\b.*)")) {
            return Optional.of(Phrase.REFUSAL_GIT);
        }
        // After a harmless subcommand, "config" or "add" is only a path or a test's name. Options still count.
        List<String> telling = words.size() > 1
                        && words.get(0).matches("git|cargo|go|npm|pnpm|yarn")
                        && HARMLESS.contains(words.get(1))
                ? Stream.concat(Stream.of(words.get(0)), words.stream().filter(word -> word.startsWith("-")))
                        .toList()
                : words;
        return BANS.stream().filter(ban -> ban.hits(telling)).map(Ban::reason).findFirst();
    }
}
