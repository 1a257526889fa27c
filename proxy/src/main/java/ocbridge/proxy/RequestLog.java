package ocbridge.proxy;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import java.util.UUID;
import ocbridge.common.text.Texts;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** One line per request. It has lengths and the start of the session id, and never a token, a body or a query. */
final class RequestLog {
    private static final Logger LOG = LoggerFactory.getLogger(RequestLog.class);
    private static final String HEADER = "x-request-id";
    private static final String KEY = RequestLog.class.getName();

    private final String id = UUID.randomUUID().toString();
    private final StringBuilder notes = new StringBuilder();

    private RequestLog() {}

    static void begin(Context context) {
        RequestLog log = new RequestLog();
        context.attribute(KEY, log);
        context.header(HEADER, log.id);
    }

    static void note(Context context, String name, Object value) {
        of(context).notes.append(' ').append(name).append('=').append(value);
    }

    static void write(Context context, float millis) {
        RequestLog log = of(context);
        LOG.atLevel(isRoutine(context) ? Level.DEBUG : Level.INFO)
                .log(
                        "request={} {} {} status={} ms={}{}",
                        log.id,
                        Texts.oneLine(context.req().getMethod(), 10),
                        Texts.oneLine(context.path(), 24),
                        context.statusCode(),
                        Math.round(millis),
                        log.notes);
    }

    private static RequestLog of(Context context) {
        return requireNonNullElse(context.attribute(KEY), new RequestLog());
    }

    private static boolean isRoutine(Context context) {
        return context.statusCode() == 200
                && (context.path().equals("/health")
                        || context.path().equals("/turtle/sync")
                        || context.path().endsWith("/status"));
    }
}
