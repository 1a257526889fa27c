package ocbridge.console.page;

import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import ocbridge.console.Refusal;
import org.eclipse.jetty.http.MimeTypes;

/** Jetty's own static files would keep four indexes of the whole jar in memory, 25 MB in all. */
public final class Assets {
    /** A script that runs as a worker is under its own policy, and not the page's. */
    private static final String WORKER_POLICY = "default-src 'none'; script-src 'self'; frame-ancestors 'none'";

    private Assets() {}

    public static void serve(Context context) throws IOException {
        String name = context.pathParam("name");
        try (InputStream asset =
                name.matches("[\\w-]+\\.(css|js|svg)") ? Assets.class.getResourceAsStream("/console/" + name) : null) {
            if (asset == null) {
                throw new Refusal(404, "There is no such file.", "Ce fichier n’existe pas.");
            }
            if (name.startsWith("chunk-")) {
                // Its name holds a hash of its content.
                context.header("Cache-Control", "max-age=31536000, immutable");
            }
            context.header("Content-Security-Policy", WORKER_POLICY)
                    .contentType(MimeTypes.DEFAULTS.getMimeByExtension(name) + "; charset=utf-8")
                    .result(asset.readAllBytes());
        }
    }
}
