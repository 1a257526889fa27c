package ocbridge.console.composer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.javalin.http.Context;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import ocbridge.common.action.FileLimits;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.http.MultiPartConfig;
import org.eclipse.jetty.http.MultiPartFormData;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.Attributes;

/** Reads what the composer posts: a plain form, or a multipart one if it has files. */
final class PromptForms {
    private static final int MAX_PROMPT = 100_000;

    /** Each holds a thread while it arrives, and its files in memory afterwards. */
    private static final int MAX_UPLOADS_AT_ONCE = 2;

    private static final int MAX_FIELD_BYTES = 4 * MAX_PROMPT;

    record Form(String key, String text, List<Upload> files) {}

    private final Semaphore uploads = new Semaphore(MAX_UPLOADS_AT_ONCE);
    private final MultiPartConfig config;

    PromptForms(FileLimits limits) {
        config = new MultiPartConfig.Builder()
                .location(Path.of(System.getProperty("java.io.tmpdir")))
                .maxParts(2 * FileLimits.MAX_FILES)
                .maxSize((long) FileLimits.MAX_FILES * limits.maxBytes() + 2 * MAX_FIELD_BYTES)
                .maxPartSize(-1)
                .maxMemoryPartSize(MAX_FIELD_BYTES)
                .useFilesForPartsWithoutFileName(false)
                .build();
    }

    /** The form's files are deleted when {@code use} returns. */
    void read(Context context, Consumer<Form> use) throws IOException {
        if (!context.isMultipart()) {
            use.accept(checked(Parameters.field(context, "key"), Parameters.field(context, "prompt"), List.of()));
            return;
        }
        if (!uploads.tryAcquire()) {
            throw new Refusal(
                    429,
                    "Other files are still being sent. Try again in a moment.",
                    "D’autres fichiers sont en cours d’envoi. Réessayez dans un instant.");
        }
        try (MultiPartFormData.Parts parts = parse(context)) {
            use.accept(checked(field(parts, "key"), field(parts, "prompt"), parts.getAll("file")));
        } finally {
            uploads.release();
        }
    }

    private MultiPartFormData.Parts parse(Context context) throws IOException {
        try {
            return MultiPartFormData.getParts(
                    Content.Source.from(context.req().getInputStream()),
                    new Attributes.Mapped(),
                    requireNonNull(context.contentType()),
                    config);
        } catch (CompletionException e) {
            throw new Refusal(
                    400,
                    "The files are too many or too large, or did not arrive whole.",
                    "Les fichiers sont trop nombreux ou trop gros, ou ne sont pas arrivés en entier.");
        }
    }

    /** In a multipart form, a browser ends each line with CRLF. */
    private static String field(MultiPartFormData.Parts parts, String name) {
        MultiPart.Part part = parts.getFirst(name);
        return part == null || part.getFileName() != null
                ? ""
                : part.getContentAsString(UTF_8).replace("\r\n", "\n").strip();
    }

    private static Form checked(String key, String text, List<MultiPart.Part> files) {
        Parameters.key(key);
        if ((text.isEmpty() && files.isEmpty()) || text.length() > MAX_PROMPT) {
            throw new Refusal(
                    400,
                    "A prompt is 1 to %d characters.".formatted(MAX_PROMPT),
                    "Un message compte de 1 à %d caractères.".formatted(MAX_PROMPT));
        }
        if (files.size() > FileLimits.MAX_FILES) {
            throw new Refusal(
                    400,
                    Phrase.FILES_TOO_MANY.in(Language.EN, FileLimits.MAX_FILES),
                    Phrase.FILES_TOO_MANY.in(Language.FR, FileLimits.MAX_FILES));
        }
        return new Form(
                key,
                text,
                IntStream.range(0, files.size())
                        .mapToObj(at -> new Upload("console " + key + " " + at, files.get(at)))
                        .toList());
    }
}
