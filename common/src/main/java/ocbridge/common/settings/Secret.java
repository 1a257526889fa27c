package ocbridge.common.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** A password or token. It never prints, so a logged settings record gives nothing away. */
public record Secret(String value) {
    private static final SecureRandom RANDOM = new SecureRandom();

    /** The prefix must start with a letter: CraftOS's {@code set} turns a token of digits into a number. */
    public static Secret generate(String prefix) {
        byte[] bytes = new byte[20];
        RANDOM.nextBytes(bytes);
        return new Secret(prefix + HexFormat.of().formatHex(bytes));
    }

    /** Compares in constant time. */
    public boolean matches(String candidate) {
        return MessageDigest.isEqual(candidate.getBytes(UTF_8), value.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "(secret)";
    }
}
