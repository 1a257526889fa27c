package ocbridge.daemon.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Proxy;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import ocbridge.common.settings.Secret;
import ocbridge.common.settings.SetupException;
import ocbridge.common.text.Json;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.ResponseBody;

/** A running daemon's API. Each path is given as its segments after {@code /api}. */
record AdminClient(HttpUrl url, Secret token) {
    static final String NOT_ANSWERING =
            "The daemon does not answer on its admin port. Start it, or, if it is starting, try again.";

    private static final OkHttpClient HTTP = new OkHttpClient.Builder()
            .proxy(Proxy.NO_PROXY)
            .retryOnConnectionFailure(false)
            .readTimeout(Duration.ofMinutes(5))
            .build();

    <T> T get(Class<T> type, String... path) {
        return Json.read(send(request(path)), type);
    }

    <T> T get(Class<T> type, Map<String, String> query, String... path) {
        Request.Builder request = request(path);
        HttpUrl.Builder address = request.build().url().newBuilder();
        query.forEach(address::addQueryParameter);
        return Json.read(send(request.url(address.build())), type);
    }

    <T> T post(Class<T> type, Object body, String... path) {
        return Json.read(
                send(request(path).post(RequestBody.create(Json.write(body), MediaType.get("application/json")))),
                type);
    }

    /** Posts, and copies the answer. Returns its length. */
    long download(OutputStream out, String... path) {
        return send(request(path).post(RequestBody.create(new byte[0])), body -> {
            try {
                return body.byteStream().transferTo(out);
            } catch (IOException e) {
                throw new SetupException(
                        "The copy broke off (%s). Check the free space, and the daemon's log.".formatted(e), e);
            }
        });
    }

    private interface BodyReader<T> {
        T read(ResponseBody body) throws IOException;
    }

    private Request.Builder request(String... path) {
        HttpUrl.Builder address = url.newBuilder().addPathSegment("api");
        Arrays.stream(path).forEach(address::addPathSegment);
        return new Request.Builder()
                .url(address.build())
                .header("Authorization", "Bearer " + token.value())
                .header("Connection", "close");
    }

    private static String send(Request.Builder request) {
        return send(request, ResponseBody::string);
    }

    private static <T> T send(Request.Builder request, BodyReader<T> reader) {
        try (Response response = HTTP.newCall(request.build()).execute()) {

            if (response.code() == 401) {
                throw new SetupException(
                        "The running daemon has another ADMIN_TOKEN. Use the one that it was started with.");
            }
            if (!response.isSuccessful()) {
                throw new SetupException(Json.read(response.body().string())
                        .path("message")
                        .asText("The running daemon answered HTTP %d. See its log.".formatted(response.code())));
            }
            return reader.read(response.body());
        } catch (IOException e) {
            throw new SetupException(NOT_ANSWERING, e);
        }
    }
}
