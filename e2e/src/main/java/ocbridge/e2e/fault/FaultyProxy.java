package ocbridge.e2e.fault;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.server.Server;

/** Stands before one of the rig's servers, and passes text on unchanged until a fault is injected. */
public final class FaultyProxy implements AutoCloseable {
    private static final List<String> FORWARDED_HEADERS = List.of("Accept", "Authorization", "Content-Type");

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Injection> injections = new CopyOnWriteArrayList<>();
    private final int port = Ports.free();
    private final Server upstream;
    private HttpServer listener;

    public FaultyProxy(Server upstream) {
        this.upstream = upstream;
        listener = listen();
    }

    public String url() {
        return Ports.url(port);
    }

    public Injection inject(Predicate<Request> target, Fault fault) {
        return inject(target, fault, Integer.MAX_VALUE);
    }

    /** A request meets the oldest fault that is aimed at it and not yet spent. */
    public Injection inject(Predicate<Request> target, Fault fault, int times) {
        Injection injection = new Injection(target, fault, times);
        injections.add(injection);
        return injection;
    }

    public void liftAll() {
        injections.forEach(Injection::close);
        injections.clear();
    }

    /** Cuts every connection, and keeps the port closed while the action runs. */
    public void whileDown(Runnable action) {
        listener.stop(0);
        try {
            action.run();
        } finally {
            listener = listen();
        }
    }

    /** Makes a long poll or a stream start again, and so meet the faults injected since. */
    public void cutConnections() {
        whileDown(() -> {});
    }

    @Override
    public void close() {
        listener.stop(0);
        threads.shutdownNow();
    }

    private HttpServer listen() {
        HttpServer server = Unchecked.get(
                () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0));
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try {
                handle(exchange);
            } catch (InterruptedException closed) {
                throw new InterruptedIOException("The proxy was closed");
            }
        });
        server.start();
        return server;
    }

    /** An exception makes the JDK's server close the connection with nothing more sent. */
    private void handle(HttpExchange exchange) throws IOException, InterruptedException {
        Request request = new Request(
                exchange.getRequestMethod(),
                exchange.getRequestURI().getPath(),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        for (Injection injection : injections) {
            if (injection.claim(request)) {
                misbehave(injection, request, exchange);
                return;
            }
        }
        relay(forward(request, exchange), exchange, UnaryOperator.identity());
    }

    private void misbehave(Injection injection, Request request, HttpExchange exchange)
            throws IOException, InterruptedException {
        Fault fault = injection.fault();
        if (fault instanceof Fault.Refuse refusal) {
            byte[] body = refusal.body().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", refusal.contentType());
            exchange.sendResponseHeaders(refusal.status(), body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        } else if (fault instanceof Fault.Delay delay) {
            Thread.sleep(delay.delay().toMillis());
            relay(forward(request, exchange), exchange, UnaryOperator.identity());
        } else if (fault instanceof Fault.DropParameter drop) {
            String target = exchange.getRequestURI().toString().replaceAll("(?<=[?&])" + drop.name() + "=[^&]*&?", "");
            relay(forward(request, target, exchange), exchange, UnaryOperator.identity());
        } else if (fault instanceof Fault.Rewrite rewrite) {
            relay(forward(request, exchange), exchange, rewrite.line());
        } else {
            if (!(fault instanceof Fault.Swallow)) {
                forward(request, exchange).body().close();
            }
            if (!(fault instanceof Fault.DropResponse)) {
                injection.awaitLifted();
            }
            throw new IOException("No response, on purpose");
        }
    }

    private HttpResponse<InputStream> forward(Request request, HttpExchange exchange)
            throws IOException, InterruptedException {
        return forward(request, exchange.getRequestURI().toString(), exchange);
    }

    private HttpResponse<InputStream> forward(Request request, String target, HttpExchange exchange)
            throws IOException, InterruptedException {
        HttpRequest.Builder copy = HttpRequest.newBuilder(URI.create(upstream.url() + target))
                .method(request.method(), HttpRequest.BodyPublishers.ofString(request.body()));
        for (String name : FORWARDED_HEADERS) {
            Optional.ofNullable(exchange.getRequestHeaders().getFirst(name))
                    .ifPresent(value -> copy.header(name, value));
        }
        return client.send(copy.build(), HttpResponse.BodyHandlers.ofInputStream());
    }

    private static void relay(HttpResponse<InputStream> response, HttpExchange exchange, UnaryOperator<String> rewrite)
            throws IOException {
        response.headers()
                .firstValue("Content-Type")
                .ifPresent(type -> exchange.getResponseHeaders().set("Content-Type", type));
        exchange.sendResponseHeaders(response.statusCode(), response.statusCode() == 204 ? -1 : 0);
        OutputStream out = exchange.getResponseBody();
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(response.body(), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                out.write(rewrite.apply(line + "\n").getBytes(UTF_8));
                out.flush();
            }
        }
        exchange.close();
    }
}
