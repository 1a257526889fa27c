package ocbridge.common.away.policy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.Wildcard;
import ocbridge.common.phrase.Phrase;

/** A path must pass both as it is written and as its links resolve. */
record PathRules(Path folder, List<String> protectedPaths) {
    private static final List<String> GIT = List.of(".git");
    private static final List<String> CONFIGURATION = List.of(".opencode", "opencode.json", "opencode.jsonc");
    private static final String WORK = ".opencode/work";

    /** The same as OpenCode's rules, for when it would not ask. */
    static List<Rule> shields(List<String> protectedPaths) {
        return Stream.of(
                        rules(Rule.EDIT, CONFIGURATION, Rule.Effect.DENY),
                        Stream.of(new Rule(Rule.EDIT, WORK + "/*", Rule.Effect.ASK)),
                        rules(Rule.EDIT, GIT, Rule.Effect.DENY),
                        rules(Rule.EDIT, protectedPaths, Rule.Effect.DENY),
                        rules(Rule.READ, protectedPaths, Rule.Effect.DENY))
                .flatMap(rules -> rules)
                .toList();
    }

    Optional<Phrase> toRead(String path) {
        Optional<List<String>> forms = forms(path);
        if (forms.isEmpty()) {
            boolean isOwnOutput = real(path)
                    .filter(place -> Wildcard.matches("*" + Rule.OWN_OUTPUT, place.toString()))
                    .isPresent();
            return isOwnOutput ? Optional.empty() : Optional.of(Phrase.REFUSAL_OUTSIDE);
        }
        return protection(forms.get());
    }

    Optional<Phrase> toWrite(String path) {
        Optional<List<String>> forms = forms(path);
        if (forms.isEmpty()) {
            return Optional.of(Phrase.REFUSAL_OUTSIDE);
        }
        if (forms.get().stream().anyMatch(form -> isUnder(GIT, form))) {
            return Optional.of(Phrase.REFUSAL_GIT_FOLDER);
        }
        if (forms.get().stream()
                .anyMatch(form -> isUnder(CONFIGURATION, form) && !(form + "/").startsWith(WORK + "/"))) {
            return Optional.of(Phrase.REFUSAL_CONFIGURATION);
        }
        return protection(forms.get());
    }

    private Optional<Phrase> protection(List<String> forms) {
        return forms.stream().anyMatch(form -> isUnder(protectedPaths, form))
                ? Optional.of(Phrase.REFUSAL_PROTECTED)
                : Optional.empty();
    }

    /** Relative to the folder, or empty if it leaves it. */
    private Optional<List<String>> forms(String path) {
        return real("").flatMap(root -> real(path)
                .filter(place -> place.startsWith(root))
                .map(place -> List.of(
                        folder.relativize(folder.resolve(path).normalize()).toString(),
                        root.relativize(place).toString())));
    }

    /** Also for a file that does not exist yet. Empty for a link that leads nowhere, since writing would follow it. */
    private Optional<Path> real(String path) {
        try {
            Path place = folder.resolve(path).normalize();
            Path existing = Stream.iterate(place, Objects::nonNull, Path::getParent)
                    .filter(ancestor -> Files.exists(ancestor, LinkOption.NOFOLLOW_LINKS))
                    .findFirst()
                    .orElseThrow();
            return Optional.of(existing.toRealPath().resolve(existing.relativize(place)));
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** Letter case is ignored, as some file systems do. */
    private static boolean isUnder(List<String> patterns, String path) {
        return patterns.stream()
                .flatMap(PathRules::atAnyDepth)
                .anyMatch(pattern -> Wildcard.matches(pattern.toLowerCase(Locale.ROOT), path.toLowerCase(Locale.ROOT)));
    }

    private static Stream<Rule> rules(String action, List<String> patterns, Rule.Effect effect) {
        return patterns.stream().flatMap(PathRules::atAnyDepth).map(pattern -> new Rule(action, pattern, effect));
    }

    private static Stream<String> atAnyDepth(String pattern) {
        String bare = pattern.replaceAll("^(\\./|\\*\\*/)+|/\\**$", "");
        return Stream.of(bare, bare + "/*", "*/" + bare, "*/" + bare + "/*");
    }
}
