package ocbridge.console.access;

import io.javalin.http.Context;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import ocbridge.console.Refusal;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.EagerContentHandler;
import org.eclipse.jetty.server.handler.EagerContentHandler.RetainedContentLoaderFactory;
import org.eclipse.jetty.server.handler.SizeLimitHandler;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Has Jetty buffer a body before a route sees it, so that a slow one holds no thread. */
public final class RequestBodies {
    private static final int MAX_BYTES = 1_000_000;
    private static final int MAX_SIGN_IN_BYTES = 8192;
    /** Counted against the limit for each chunk, since a body sent a byte at a time takes far more memory. */
    private static final int CHUNK_OVERHEAD_BYTES = 256;

    private static final Pattern PROMPT_PATH = Pattern.compile("/ui/sessions/\\d+/prompt");

    private RequestBodies() {}

    /** An unauthenticated body is read only at {@code /login}. Elsewhere {@link AccessGuard} refuses the call first. */
    public static Handler bufferingHandler(AccessGuard guard) {
        Handler.Wrapper admins =
                buffering(2 * MAX_BYTES, request -> !isUpload(request) && guard.isAuthenticated(request));
        Handler.Wrapper signIns = buffering(
                MAX_SIGN_IN_BYTES,
                request -> "/login".equals(request.getHttpURI().getPath()));
        Handler.Wrapper limit = new SizeLimitHandler(MAX_BYTES, -1) {
            @Override
            public boolean handle(Request request, Response response, Callback callback) throws Exception {
                return isUpload(request)
                        ? signIns.handle(request, response, callback)
                        : super.handle(request, response, callback);
            }
        };
        signIns.setHandler(admins);
        limit.setHandler(signIns);
        return limit;
    }

    private static Handler.Wrapper buffering(int maxBytes, Predicate<Request> wanted) {
        EagerContentHandler handler =
                new EagerContentHandler(new RetainedContentLoaderFactory(maxBytes, CHUNK_OVERHEAD_BYTES, true));
        handler.include(request -> !request.getMethod().equals("GET") && wanted.test(request));
        return handler;
    }

    /** A prompt with files is too large to buffer. Its route reads it after the guard, within limits of its own. */
    private static boolean isUpload(Request request) {
        return isUpload(request.getHttpURI().getPath(), request.getHeaders().get("Content-Type"));
    }

    private static boolean isUpload(@Nullable String path, @Nullable String type) {
        return path != null
                && type != null
                && type.startsWith("multipart/form-data")
                && PROMPT_PATH.matcher(path).matches();
    }

    public static void requireReadable(Context context) {
        // Not contentType(), which throws on an unknown charset.
        if (isUpload(context.path(), context.header("Content-Type"))) {
            return;
        }
        String charset = context.characterEncoding();
        if (context.isMultipart() || (charset != null && !charset.equalsIgnoreCase("utf-8"))) {
            throw new Refusal(415, "Send JSON or a URL-encoded form, in UTF-8.");
        }
    }
}
