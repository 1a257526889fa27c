package ocbridge.e2e;

import static ocbridge.e2e.Shared.RIG;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.Turtle;
import org.junit.jupiter.api.Test;

/** The installer that the real proxy serves, on a turtle with an empty disk. */
class OpenccInstallIT {
    private static final String PREFIX = "/bridge";

    private final Turtle turtle = Turtle.withoutOpencc(RIG);

    @Test
    void oneLineInstallsAndTheSameLineUpgrades() {
        String install = "wget run " + Shared.daemon().url() + "/install.lua";

        assertThat(turtle.type(install, "occ_wrong", Daemon.PROXY_TOKEN, "opencc l'été à Noël")
                        .unwrapped())
                .contains("refused that token", "is ready", "echo: l'été à Noël")
                .doesNotContain(Daemon.PROXY_TOKEN);
        assertThat(turtle.type("set opencc.lang fr", install, "opencc --check", "opencc @history")
                        .unwrapped())
                .contains("est prêt", "Tout va bien", "l'été à Noël")
                .doesNotContain("Jeton");
    }

    @Test
    void underAPathPrefixTheAddressIsAskedForOrGiven() throws IOException {
        HttpServer front = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        try {
            front.createContext(PREFIX + "/", exchange -> forward(client, exchange));
            front.start();
            String url = Ports.url(front.getAddress().getPort()) + PREFIX;
            String install = "wget run " + url + "/install.lua";

            assertThat(turtle.type(install, url, Daemon.PROXY_TOKEN, "opencc hello")
                            .unwrapped())
                    .contains("Address:", "echo: hello");
            assertThat(Turtle.withoutOpencc(RIG)
                            .type(install + " " + url, Daemon.PROXY_TOKEN, "opencc --check")
                            .unwrapped())
                    .contains("All is well")
                    .doesNotContain("Address:");
        } finally {
            front.stop(0);
        }
    }

    /** A reverse proxy that removes the prefix, and does not say so. */
    private static void forward(HttpClient client, HttpExchange exchange) throws IOException {
        try (exchange) {
            String target = exchange.getRequestURI().toString().substring(PREFIX.length());
            HttpRequest.Builder request = HttpRequest.newBuilder(
                            URI.create(Shared.daemon().url() + target))
                    .method(
                            exchange.getRequestMethod(),
                            HttpRequest.BodyPublishers.ofByteArray(
                                    exchange.getRequestBody().readAllBytes()))
                    .header("X-Forwarded-Host", exchange.getRequestHeaders().getFirst("Host"));
            for (String name : List.of("Authorization", "Content-Type")) {
                exchange.getRequestHeaders()
                        .getOrDefault(name, List.of())
                        .forEach(value -> request.header(name, value));
            }
            HttpResponse<byte[]> response =
                    Unchecked.get(() -> client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray()));
            exchange.sendResponseHeaders(response.statusCode(), response.body().length);
            exchange.getResponseBody().write(response.body());
        }
    }
}
