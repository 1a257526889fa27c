package ocbridge.e2e.fault;

import java.time.Duration;
import java.util.function.UnaryOperator;

/** What a {@link FaultyProxy} does to a request. */
public sealed interface Fault {
    Fault BAD_GATEWAY = new Refuse(502, "text/html", "<html><body><h1>502 Bad Gateway</h1></body></html>");

    /** Answers in the server's place. The server never sees the request. */
    record Refuse(int status, String contentType, String body) implements Fault {
        public static Refuse json(int status, String body) {
            return new Refuse(status, "application/json", body);
        }
    }

    /** Forwards the request late. */
    record Delay(Duration delay) implements Fault {}

    /** Forwards the request without this query parameter, as if the server ignored it. */
    record DropParameter(String name) implements Fault {}

    /** The server acts on the request; the connection then closes with no response. */
    record DropResponse() implements Fault {}

    /** The server acts on the request; the connection then stays open and silent until the fault is lifted. */
    record HoldResponse() implements Fault {}

    /** The server never sees the request, and the connection stays open and silent until the fault is lifted. */
    record Swallow() implements Fault {}

    /** Replaces each line of the response, given with its line break, as it comes. An empty one sends no byte. */
    record Rewrite(UnaryOperator<String> line) implements Fault {}
}
