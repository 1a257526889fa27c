package ocbridge.common.text;

import okio.ByteString;

public final class Hashes {
    private Hashes() {}

    public static String sha256(String text) {
        return ByteString.encodeUtf8(text).sha256().hex();
    }
}
