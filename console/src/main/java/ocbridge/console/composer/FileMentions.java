package ocbridge.console.composer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ocbridge.common.agent.Attachment;
import ocbridge.common.phrase.ByteSize;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.MediaTypes;
import ocbridge.common.workspace.FileRefusal;
import ocbridge.common.workspace.ProjectFolder;
import ocbridge.console.Refusal;

/** The project's files that a prompt names after an {@code @}. A word that names no file stays plain text. */
final class FileMentions {
    private static final int MAX_FILES = 10;
    /** A phone's keyboard curls the quotes. */
    private static final Pattern MENTION =
            Pattern.compile("(?<![^\\s\\h(\\[])@(?:[\"“«]([^\"”»\\n]{1,4096})[\"”»]|([^\\s\\h]+))");

    private static final String PUNCTUATION = ".,;:!?)]\"'”’»…";
    private static final int MAX_PUNCTUATION = 4;
    /** Some providers refuse a text part with nothing in it, and then every later prompt of the session. */
    private static final String EMPTY = "(This file is empty.)";

    private final Supplier<ProjectFolder> folder;
    private final List<String> paths;

    private FileMentions(Supplier<ProjectFolder> folder, List<String> paths) {
        this.folder = folder;
        this.paths = paths;
    }

    /** @param project asked only if the text has a mention, since it may call the agent */
    static FileMentions in(String text, Supplier<ProjectFolder> project) {
        List<MatchResult> mentions = MENTION.matcher(text).results().toList();
        if (mentions.isEmpty()) {
            return new FileMentions(project, List.of());
        }
        ProjectFolder folder = project.get();
        return new FileMentions(
                () -> folder,
                mentions.stream()
                        .flatMap(mention -> readings(mention).filter(folder::isFile).findFirst().stream())
                        .distinct()
                        .toList());
    }

    /** Longest first, since punctuation at the end may belong to the name or to the sentence. */
    private static Stream<String> readings(MatchResult mention) {
        if (mention.group(1) != null) {
            return Stream.of(mention.group(1), mention.group(1).replaceAll("^\\h|\\h$", ""));
        }
        Stream.Builder<String> readings = Stream.builder();
        String word = mention.group(2);
        readings.add(word);
        for (int cut = 1; cut <= MAX_PUNCTUATION && cut < word.length(); cut++) {
            if (PUNCTUATION.indexOf(word.charAt(word.length() - cut)) < 0) {
                break;
            }
            readings.add(word.substring(0, word.length() - cut));
        }
        return readings.build();
    }

    List<String> paths() {
        return paths;
    }

    List<Attachment> read() {
        if (paths.size() > MAX_FILES) {
            throw new Refusal(
                    400,
                    "A prompt can name %d files of the project at most.".formatted(MAX_FILES),
                    "Un message peut citer %d fichiers du projet au plus.".formatted(MAX_FILES));
        }
        return Attachment.withinLimit(paths.stream().map(this::read).iterator());
    }

    private Attachment read(String path) {
        byte[] data = bytesOf(path);
        if (data.length == 0) {
            return new Attachment(path, "text/plain", EMPTY.getBytes(UTF_8));
        }
        String type = MediaTypes.of(data)
                .orElseThrow(() -> refusal(
                        "“%s” is neither UTF-8 text nor a picture.".formatted(path),
                        "«\u00a0%s\u00a0» n’est ni un texte UTF-8 ni une image.".formatted(path)));
        return new Attachment(path, type, data);
    }

    private byte[] bytesOf(String path) {
        try {
            return folder.get().read(path);
        } catch (FileRefusal e) {
            if (e.reason() != FileRefusal.Reason.TOO_LARGE) {
                throw refusal(
                        "“%s” cannot be read.".formatted(path), "«\u00a0%s\u00a0» est illisible.".formatted(path));
            }
            throw refusal(tooLarge(path, Language.EN), tooLarge(path, Language.FR));
        }
    }

    private static String tooLarge(String path, Language language) {
        return Phrase.FILE_TOO_LARGE.in(language, path, ByteSize.of(ProjectFolder.MAX_BYTES, language));
    }

    static Refusal refusal(String english, String french) {
        return new Refusal(
                400,
                english + " Leave out the @ to give the agent its path.",
                french + " Retirez le @ pour donner son chemin à l’agent.");
    }
}
