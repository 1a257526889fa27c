package ocbridge.daemon.managed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;

/** Answers health checks as {@code opencode serve} does, with its pid. It fails them once a file mute-PID exists. */
public final class StandInOpenCode {
    private static final long PID = ProcessHandle.current().pid();

    private StandInOpenCode() {}

    public static void main(String[] args) throws IOException {
        if (args[0].equals("--version")) {
            return;
        }
        HttpServer server = HttpServer.create(new InetSocketAddress(args[2], Integer.parseInt(args[4])), 0);
        server.createContext("/", StandInOpenCode::answer);
        server.start();
    }

    private static void answer(HttpExchange exchange) throws IOException {
        boolean v2 = !"v1".equals(System.getenv("GENERATION"));
        String login = "opencode:" + System.getenv("OPENCODE_SERVER_PASSWORD");
        String expected = "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
        String path = exchange.getRequestURI().getPath();
        if (v2 && !path.startsWith("/api/")) {
            send(exchange, 200, "text/html");
        } else if (!expected.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            send(exchange, 401, "application/json");
        } else {
            send(exchange, Files.exists(Path.of("mute-" + PID)) ? 503 : 200, "application/json");
        }
    }

    private static void send(HttpExchange exchange, int status, String type) throws IOException {
        byte[] body = Long.toString(PID).getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }
}
