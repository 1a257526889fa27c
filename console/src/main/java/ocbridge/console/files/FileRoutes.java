package ocbridge.console.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Locale;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.ProjectFolders;
import ocbridge.common.text.MediaTypes;
import ocbridge.common.text.Texts;
import ocbridge.common.workspace.ProjectFolder;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import ocbridge.console.page.Pages;

/** The workspace panel. */
public record FileRoutes(Conversations conversations, ProjectFolders folders) {
    private static final int MAX_PREVIEW = 200_000;
    private static final String SVG = "image/svg+xml";

    public record Listing(long conversation, List<ProjectFolder.Item> items) {
        public boolean mayBeCut() {
            return items.size() >= ProjectFolder.MAX_LISTED - 1;
        }
    }

    public enum Form {
        CODE,
        MARKDOWN,
        IMAGE,
        BINARY
    }

    public record Preview(long conversation, String path, Form form, String text, boolean isCut) {}

    public void addTo(RoutesConfig routes) {
        routes.get(
                "/ui/sessions/{id}/folder",
                context -> Pages.render(
                        context,
                        "folder",
                        new Listing(Parameters.id(context), folder(context).list(Parameters.query(context, "path")))));
        routes.get("/ui/sessions/{id}/preview", this::preview);
        routes.get("/ui/sessions/{id}/image", this::image);
    }

    private void preview(Context context) {
        String path = Parameters.query(context, "path");
        byte[] data = folder(context).read(path);
        String type = typeOf(path, data);
        Form form = type.startsWith("image/") ? Form.IMAGE : Form.BINARY;
        String text = "";
        if (type.equals("text/plain")) {
            form = path.matches("(?is).*\\.(md|markdown)") ? Form.MARKDOWN : Form.CODE;
            text = new String(data, UTF_8);
        }
        Pages.render(
                context,
                "preview",
                new Preview(
                        Parameters.id(context),
                        path,
                        form,
                        Texts.head(text, MAX_PREVIEW),
                        Texts.length(text) > MAX_PREVIEW));
    }

    /** An SVG may hold a script, so one that is opened by itself gets no origin. */
    private void image(Context context) {
        String path = Parameters.query(context, "path");
        byte[] data = folder(context).read(path);
        String type = typeOf(path, data);
        if (!type.startsWith("image/")) {
            throw new Refusal(404, "That is no image.");
        }
        context.header("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'")
                .contentType(type)
                .result(data);
    }

    private static String typeOf(String path, byte[] data) {
        return path.toLowerCase(Locale.ROOT).endsWith(".svg")
                ? SVG
                : MediaTypes.of(data).orElse(data.length == 0 ? "text/plain" : "");
    }

    private ProjectFolder folder(Context context) {
        return folders.of(Parameters.conversation(context, conversations));
    }
}
