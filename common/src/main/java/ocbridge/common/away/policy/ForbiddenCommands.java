package ocbridge.common.away.policy;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What is refused even if the policy file allows it. */
final class ForbiddenCommands {
    static final String DELETING = "Deleting is always refused.";

    /** @param programs a pattern for the name, whatever folder it is in
     * @param arguments a pattern for any one argument; empty if the program is refused whole */
    private record Ban(String reason, String programs, String arguments) {
        boolean hits(List<String> words) {
            return words.get(0).replaceFirst(".*/", "").matches(programs)
                    && (arguments.isEmpty() || words.stream().skip(1).anyMatch(word -> word.matches(arguments)));
        }
    }

    private static final String PACKAGES = "Managing or publishing packages is always refused.";
    private static final String GIT = "Destructive or publishing git is always refused.";
    private static final Set<String> HARMLESS = Set.of("status", "diff", "log", "show", "blame", "ls-files", "test");
    private static final List<Ban> BANS = List.of(
            new Ban(
                    "Root privileges are always refused.",
                    "sudo|sudoedit|su|doas|pkexec|run0|chown|chroot|mount|umount|docker|podman",
                    ""),
            new Ban(
                    PACKAGES,
                    "apt|apt-get|aptitude|dpkg|dnf|yum|rpm|zypper|pacman|yay|paru|apk|brew|port|snap|flatpak|nix-env|pip[\\d.]*|pipx|gem|conda|mamba|micromamba|luarocks|npx|pnpx|bunx|uvx|rustup|twine",
                    ""),
            new Ban(
                    PACKAGES,
                    "npm|pnpm|yarn|bun|cargo|go|uv|poetry|composer|bundle|dotnet",
                    "i|ci|install|add|get|remove|rm|uninstall|update|up|upgrade|sync|require|link|publish|unpublish|exec|x|dlx|pip"),
            new Ban(PACKAGES, "mvnw?|gradlew?|make", "(.*:)?(install|uninstall|deploy|publish.*)|release:.*"),
            new Ban(
                    "That Maven goal fetches, publishes or runs other programs.",
                    "mvnw?",
                    "(.*[:.])?(maven-)?(install|deploy|release|scm|exec|antrun|jib|docker)(-maven)?(-plugin)?:.*|.*:(get|purge.*)"),
            new Ban(PACKAGES, "python[\\d.]*", "(-m)?pip"),
            new Ban(
                    GIT,
                    "git",
                    "push|send-email|reset|clean|checkout|restore|switch|rebase|rm|stash|gc|prune|reflog|filter-branch|filter-repo|update-ref"
                            + "|worktree|submodule|config|remote|--amend|--force|--delete|-D"),
            new Ban(GIT, "gh|glab", ""),
            new Ban(
                    "Git may not write files or run other programs.",
                    "git",
                    "--output.*|--no-i.*|--ext-diff|--exec.*|--config-env.*|--open-files-in-pager.*|-O.*"),
            new Ban(DELETING, "rm|rmdir|unlink|shred|truncate|dd|mkfs.*", ""),
            new Ban(DELETING, "find|rsync", "--?delete.*|-(exec|ok)(dir)?"),
            new Ban(
                    "Stopping processes or the machine is always refused.",
                    "kill|pkill|killall|shutdown|reboot|halt|poweroff|init|systemctl|service|loginctl|launchctl",
                    ""),
            new Ban(
                    "A command that runs another cannot be checked.",
                    "env|eval|exec|command|builtin|source|\\.|xargs|nohup|setsid|time|timeout|nice|watch|busybox",
                    ""),
            new Ban("A command that runs another cannot be checked.", "(ba|z|da|k|fi)?sh", "-\\w*[cs]\\w*"));

    private ForbiddenCommands() {}

    /** @param command with no quotes, and single spaces */
    static Optional<String> reason(String command) {
        List<String> words = List.of(command.split(" ", -1));
        if (command.matches("git (-c .*|(branch|tag)\\b.* -[dfM]\\b.*)")) {
            return Optional.of(GIT);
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
