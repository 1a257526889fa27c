package ocbridge.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.rig.Json;

/** Uploads and downloads a message's file, as a client does. */
final class RoomMedia {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private static final String TOKEN = Shared.plainUser().account().logIn().accessToken();

    private RoomMedia() {}

    static ObjectNode upload(RoomKind kind, String type, String name, byte[] data) throws Exception {
        ObjectNode content = Json.object().put("msgtype", type).put("body", name);
        if (kind == RoomKind.PLAIN) {
            return content.put("url", store(data));
        }
        byte[] key = new byte[32];
        new Random(1).nextBytes(key);
        byte[] sealed = crypt(data, key, new byte[16]);
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        ObjectNode file = content.putObject("file")
                .put("v", "v2")
                .put("url", store(sealed))
                .put("iv", base64.encodeToString(new byte[16]));
        file.putObject("hashes")
                .put(
                        "sha256",
                        base64.encodeToString(
                                MessageDigest.getInstance("SHA-256").digest(sealed)));
        file.putObject("key")
                .put("kty", "oct")
                .put("alg", "A256CTR")
                .put("ext", true)
                .put("k", Base64.getUrlEncoder().withoutPadding().encodeToString(key))
                .putArray("key_ops")
                .add("encrypt")
                .add("decrypt");
        return content;
    }

    private static String store(byte[] data) throws Exception {
        byte[] answer =
                media("media/v3/upload", HttpRequest.newBuilder().POST(HttpRequest.BodyPublishers.ofByteArray(data)));
        return Json.parse(new String(answer, UTF_8)).path("content_uri").asText();
    }

    static byte[] download(JsonNode content) throws Exception {
        JsonNode file = content.path("file");
        String address = content.path("url").asText(file.path("url").asText()).substring("mxc://".length());
        byte[] data = media("client/v1/media/download/" + address, HttpRequest.newBuilder());
        return file.isMissingNode()
                ? data
                : crypt(
                        data,
                        Base64.getUrlDecoder().decode(file.at("/key/k").asText()),
                        Base64.getDecoder().decode(file.path("iv").asText()));
    }

    private static byte[] media(String path, HttpRequest.Builder request) throws Exception {
        request.uri(URI.create(Shared.bot().homeserverUrl() + "/_matrix/" + path))
                .header("Authorization", "Bearer " + TOKEN);
        return HTTP.send(request.version(HttpClient.Version.HTTP_1_1).build(), HttpResponse.BodyHandlers.ofByteArray())
                .body();
    }

    private static byte[] crypt(byte[] data, byte[] key, byte[] iv) throws Exception {
        Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(iv));
        return cipher.doFinal(data);
    }
}
