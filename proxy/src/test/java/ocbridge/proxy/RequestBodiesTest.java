package ocbridge.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.javalin.Javalin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.eclipse.jetty.server.ServerConnector;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Bodies that an HTTP client cannot be made to send. */
class RequestBodiesTest {
    private static final int LIMIT = 8;
    private static final String CHUNKED = "Transfer-Encoding: chunked\r\n\r\n";

    private final Javalin server = Javalin.create(config -> {
                config.jetty.modifyServer(jetty -> jetty.setHandler(RequestBodies.bufferedFor(
                        request -> request.getHttpURI().getPath().equals("/known"), LIMIT)));
                config.routes.post("/known", context -> context.result(RequestBodies.read(context, LIMIT)));
                config.routes.post("/stranger", context -> context.result("refused"));
                config.routes.exception(
                        ApiError.class,
                        (error, context) -> context.result(error.body().message()));
            })
            .start("127.0.0.1", 0);

    @AfterEach
    void stop() {
        server.stop();
    }

    @Test
    void aBodyMayReachTheLimit() throws IOException {
        assertThat(post("/known", "Content-Length: 8\r\n\r\n12345678")).endsWith("12345678");
        assertThat(post("/known", CHUNKED + "4\r\n1234\r\n4\r\n5678\r\n0\r\n\r\n"))
                .endsWith("12345678");
    }

    @Test
    void aLongerOneIsRefusedBeforeItEnds() throws IOException {
        assertThat(post("/known", "Content-Length: 9\r\n\r\n")).endsWith("over 8 bytes.");
        assertThat(post("/known", CHUNKED + "9\r\n123456789\r\n")).endsWith("over 8 bytes.");
    }

    @Test
    void aStrangersBodyIsNotAwaited() throws IOException {
        assertThat(post("/stranger", "Content-Length: 8\r\n\r\n")).endsWith("refused");
    }

    @Test
    void aBodyThatStallsOrIsMalformedIsRefused() throws IOException {
        assertThat(post("/known", CHUNKED + "1\r\n1\r\nnonsense\r\n")).endsWith("did not arrive whole.");
        ((ServerConnector) server.jettyServer().server().getConnectors()[0]).setIdleTimeout(1000);
        assertThat(post("/known", "Content-Length: 8\r\n\r\n1")).endsWith("did not arrive whole.");
    }

    private String post(String path, String rest) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            socket.setSoTimeout(20_000);
            String head = "POST " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n";
            socket.getOutputStream().write((head + rest).getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
