package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.settings.Secret;
import ocbridge.common.storage.Fence;
import ocbridge.common.text.Json;
import okhttp3.ConnectionPool;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** HTTP to OpenCode. Bodies are never logged: models, providers and configuration carry API keys. */
public final class OpenCodeHttp implements AutoCloseable {
    private static final MediaType JSON = MediaType.get("application/json");
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

    private final Endpoint endpoint;
    private final OkHttpClient reads;
    private final OkHttpClient writes;
    private final OkHttpClient repeatableWrites;

    public OpenCodeHttp(Endpoint endpoint, Duration callTimeout) {
        this.endpoint = endpoint;
        reads = new OkHttpClient.Builder()
                .protocols(List.of(Protocol.HTTP_1_1))
                .connectTimeout(CONNECT_TIMEOUT)
                .readTimeout(callTimeout)
                .callTimeout(callTimeout)
                .followRedirects(false)
                // Shorter than the 5 s after which v1 closes an idle connection, since a POST is never sent again.
                .connectionPool(new ConnectionPool(16, 3, TimeUnit.SECONDS))
                .build();
        repeatableWrites =
                reads.newBuilder().addNetworkInterceptor(Fence::intercept).build();
        writes = repeatableWrites.newBuilder().retryOnConnectionFailure(false).build();
    }

    public OkHttpClient client() {
        return reads;
    }

    /** @param template a path in which each {@code {}} takes one argument, as one segment whatever it holds */
    public Call call(String template, String... arguments) {
        HttpUrl.Builder url = endpoint.url().newBuilder();
        Iterator<String> values = List.of(arguments).iterator();
        for (String segment : template.substring(1).split("/")) {
            url.addPathSegment(segment.equals("{}") ? values.next() : segment);
        }
        return new Call(url);
    }

    public final class Call {
        private final HttpUrl.Builder url;

        private Call(HttpUrl.Builder url) {
            this.url = url;
        }

        /** A null value leaves the parameter out. */
        public Call query(String name, @Nullable Object value) {
            if (value != null) {
                url.addQueryParameter(name, value.toString());
            }
            return this;
        }

        public JsonNode get() {
            return exchange("GET", null).json();
        }

        /** Sends the GET now, so that it overlaps the caller's next calls. The result waits for the answer, and fails as {@link #get} does. */
        public Supplier<JsonNode> prefetch() {
            CompletableFuture<JsonNode> answer =
                    CompletableFuture.supplyAsync(this::get, reads.dispatcher().executorService());
            return () -> {
                try {
                    return answer.join();
                } catch (CompletionException e) {
                    throw e.getCause() instanceof BridgeException failure ? failure : e;
                }
            };
        }

        /** Empty if the thing asked for is not there, although its session is. */
        public Optional<JsonNode> find() {
            HttpResult answer = exchange("GET", null);
            return answer.isMissing() ? Optional.empty() : Optional.of(answer.json());
        }

        public JsonNode post(JsonNode body) {
            return exchange("POST", body).json();
        }

        public JsonNode send(String method, JsonNode body) {
            return exchange(method, body).json();
        }

        public HttpResult exchange(String method, @Nullable JsonNode body) {
            Request request = request(method, body);
            try (Response response = (method.equals("POST") ? writes : method.equals("GET") ? reads : repeatableWrites)
                    .newCall(request)
                    .execute()) {
                return new HttpResult(
                        response.code(), response.headers(), response.body().string());
            } catch (ConnectException e) {
                throw new BridgeException(new Failure(Failure.Kind.UPSTREAM_DOWN, "cannot connect"), e);
            } catch (IOException e) {
                throw new BridgeException(new Failure(Failure.Kind.UPSTREAM_SILENT, String.valueOf(e.getMessage())), e);
            }
        }

        public Request request(String method, @Nullable JsonNode body) {
            Request.Builder request = new Request.Builder()
                    .url(url.build())
                    .method(method, body == null ? null : RequestBody.create(Json.write(body), JSON));
            Secret authorization = endpoint.authorization();
            if (authorization != null) {
                request.header("Authorization", authorization.value());
            }
            return request.build();
        }
    }

    @Override
    public void close() {
        reads.dispatcher().cancelAll();
        reads.dispatcher().executorService().shutdown();
        reads.connectionPool().evictAll();
    }
}
