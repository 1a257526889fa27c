package ocbridge.common.text;

public final class Hashes {
    private Hashes() {}

    public static String sha256(String text) {
        return okio.ByteString.encodeUtf8(text).sha256().hex();
    }
}
