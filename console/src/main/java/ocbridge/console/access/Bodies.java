package ocbridge.console.access;

import io.javalin.http.Context;
import java.util.function.Predicate;
import ocbridge.console.Refusal;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.handler.EagerContentHandler;
import org.eclipse.jetty.server.handler.EagerContentHandler.RetainedContentLoaderFactory;
import org.eclipse.jetty.server.handler.SizeLimitHandler;

/** Has Jetty gather a body before a route sees it, so that a slow one holds no thread. */
public final class Bodies {
    private static final int MAX_BYTES = 1_000_000;
    private static final int MAX_SIGN_IN_BYTES = 8192;
    /** Each piece is kept apart, so a body that comes a byte at a time is charged for that. */
    private static final int BYTES_PER_PIECE = 256;

    private Bodies() {}

    /** A stranger's body is read only to sign in: elsewhere the door refuses first. */
    public static Handler gatheredFor(AccessGuard guard) {
        Handler.Wrapper admins = gathering(2 * MAX_BYTES, guard::knows);
        Handler.Wrapper signIns = gathering(
                MAX_SIGN_IN_BYTES,
                request -> "/login".equals(request.getHttpURI().getPath()));
        Handler.Wrapper limit = new SizeLimitHandler(MAX_BYTES, -1);
        signIns.setHandler(admins);
        limit.setHandler(signIns);
        return limit;
    }

    private static Handler.Wrapper gathering(int maxBytes, Predicate<Request> wanted) {
        EagerContentHandler handler =
                new EagerContentHandler(new RetainedContentLoaderFactory(maxBytes, BYTES_PER_PIECE, true));
        handler.include(request -> !request.getMethod().equals("GET") && wanted.test(request));
        return handler;
    }

    public static void requireReadable(Context context) {
        String charset = context.characterEncoding();
        if (context.isMultipart() || (charset != null && !charset.equalsIgnoreCase("utf-8"))) {
            throw new Refusal(415, "Send JSON or a URL-encoded form, in UTF-8.");
        }
    }
}
