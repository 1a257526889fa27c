package ocbridge.proxy;

import io.javalin.http.Context;
import java.io.IOException;
import java.util.function.Predicate;
import okio.BufferedSource;
import okio.Okio;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.EagerContentHandler;
import org.eclipse.jetty.server.handler.EagerContentHandler.RetainedContentLoaderFactory;
import org.eclipse.jetty.util.Callback;

/** Has Jetty buffer a body before its route runs, so that a slow one holds no thread. */
final class RequestBodies {
    private RequestBodies() {}

    /** Jetty refuses nothing itself, since its errors are not JSON. One byte past the limit, it runs the route. */
    static Handler bufferedFor(Predicate<Request> authenticated, int maxBytes) {
        EagerContentHandler handler =
                new EagerContentHandler(new RetainedContentLoaderFactory(maxBytes + 1L, 0, false)) {
                    @Override
                    protected boolean onConditionsMet(Request request, Response response, Callback callback)
                            throws Exception {
                        return super.onConditionsMet(failingWhenIdle(request), response, callback);
                    }
                };
        handler.include(request ->
                request.getMethod().equals("POST") && request.getLength() <= maxBytes && authenticated.test(request));
        return handler;
    }

    /** Jetty's loader ignores an idle timeout, and would wait for a stalled body for ever. */
    private static Request failingWhenIdle(Request request) {
        return new Request.Wrapper(request) {
            @Override
            public Content.Chunk read() {
                Content.Chunk chunk = super.read();
                return Content.Chunk.isFailure(chunk, false) ? Content.Chunk.from(chunk.getFailure(), true) : chunk;
            }
        };
    }

    static byte[] read(Context context, int maxBytes) {
        try {
            if (context.req().getContentLengthLong() <= maxBytes) {
                BufferedSource body = Okio.buffer(Okio.source(context.req().getInputStream()));
                if (!body.request(maxBytes + 1L)) {
                    return body.readByteArray();
                }
            }
        } catch (IOException | RuntimeException e) {
            throw RequestFields.invalid("The body did not arrive whole.");
        }
        throw new ApiError(ErrorCode.PROMPT_TOO_LONG, "The request is over %d bytes.".formatted(maxBytes));
    }
}
