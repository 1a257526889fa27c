package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import ocbridge.common.agent.opencode.wire.HttpResult;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Sends a call that v1 answers only when the work is over, on a thread of its own. */
final class V1Launch {
    private static final Duration REFUSAL_WAIT = Duration.ofMillis(500);

    private V1Launch() {}

    /** @throws BridgeException {@code UPSTREAM_SILENT} if it is still under way: the session's messages will show the result */
    static void post(OpenCodeHttp wire, OpenCodeHttp.Call call, JsonNode body) {
        OkHttpClient withoutTimeout = wire.client()
                .newBuilder()
                .readTimeout(Duration.ZERO)
                .callTimeout(Duration.ZERO)
                .retryOnConnectionFailure(false)
                .build();
        Request request = call.request("POST", body);
        FutureTask<HttpResult> answer = new FutureTask<>(() -> exchange(withoutTimeout, request));
        Thread thread = new Thread(answer, "opencode-launch");
        thread.setDaemon(true);
        thread.start();
        try {
            answer.get(REFUSAL_WAIT.toMillis(), TimeUnit.MILLISECONDS).json();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BridgeException(new Failure(Failure.Kind.UPSTREAM_SILENT), e);
        } catch (ExecutionException | TimeoutException e) {
            boolean neverSent = e.getCause() instanceof ConnectException;
            throw new BridgeException(
                    new Failure(neverSent ? Failure.Kind.UPSTREAM_DOWN : Failure.Kind.UPSTREAM_SILENT), e);
        }
    }

    private static HttpResult exchange(OkHttpClient client, Request request) throws IOException {
        try (Response response = client.newCall(request).execute()) {
            return new HttpResult(
                    response.code(), response.headers(), response.body().string());
        }
    }
}
