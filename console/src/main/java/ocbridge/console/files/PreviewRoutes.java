package ocbridge.console.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.text.Hashes;
import ocbridge.common.text.MediaTypes;
import ocbridge.common.workspace.FileRefusal;
import ocbridge.common.workspace.ProjectFolder;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import ocbridge.console.page.Pages;

/** Serves a project's text and images for the browser to draw, and the frame in which it draws documents. */
public record PreviewRoutes(Conversations conversations, ProjectFolders folders) {
    /** The frame can fetch only the console's scripts and styles. The page hands it all else. */
    private static final String FRAME_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; font-src data:;"
                    + " form-action 'none'; base-uri 'none'; frame-ancestors 'self'";
    /** An SVG may hold a script, so a file that is opened by itself gets no origin. */
    private static final String FILE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

    private static final String TEXT = "text/plain; charset=utf-8";
    /** The images that browsers show and {@link MediaTypes} does not know. */
    private static final Map<String, String> IMAGE_TYPES =
            Map.of("svg", "image/svg+xml", "ico", "image/x-icon", "bmp", "image/bmp", "avif", "image/avif");

    public void addTo(RoutesConfig routes) {
        routes.get("/ui/sessions/{id}/raw", this::serveFile);
        routes.get(
                "/ui/preview",
                context -> Pages.render(context.header("Content-Security-Policy", FRAME_POLICY), "previewFrame", ""));
    }

    private void serveFile(Context context) {
        String path = Parameters.query(context, "path");
        byte[] data = read(folders.of(Parameters.conversation(context, conversations)), path);
        String type = typeOf(path, data)
                .orElseThrow(() -> new Refusal(
                        415,
                        path + " is neither UTF-8 text nor an image.",
                        path + " n’est ni du texte UTF-8 ni une image."));
        // Javalin answers 304 to a request that names this tag.
        context.header("ETag", '"' + Hashes.sha256(new String(data, ISO_8859_1)) + '"')
                .header("Content-Security-Policy", FILE_POLICY)
                .contentType(type)
                .result(data);
    }

    private static byte[] read(ProjectFolder folder, String path) {
        try {
            return folder.read(path);
        } catch (FileRefusal refusal) {
            int megabytes = ProjectFolder.MAX_BYTES / 1_000_000;
            throw refusal.reason() == FileRefusal.Reason.TOO_LARGE
                    ? new Refusal(
                            413,
                            "%s is over %d MB, too large to preview.".formatted(path, megabytes),
                            "%s dépasse %d Mo, ce qui est trop pour un aperçu.".formatted(path, megabytes))
                    : new Refusal(
                            404, "The project has no file " + path + ".", "Le projet n’a pas de fichier " + path + ".");
        }
    }

    private static Optional<String> typeOf(String path, byte[] data) {
        if (data.length == 0) {
            return Optional.of(TEXT);
        }
        String extension = path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return Optional.ofNullable(IMAGE_TYPES.get(extension))
                .or(() -> MediaTypes.of(data).map(type -> type.startsWith("image/") ? type : TEXT));
    }
}
