package ocbridge.matrix.trixnity;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Arrays;
import java.util.Base64;

/** The public, self-signed keys of someone's device: enough for the bot to share a room key with it. */
final class PeerDevice {
    private final String user;
    private final KeyPair signing = generate("Ed25519");
    private final KeyPair identity = generate("X25519");

    PeerDevice(String user) {
        this.user = user;
    }

    String deviceKeys() {
        return signed("{\"algorithms\":[\"m.olm.v1.curve25519-aes-sha2\",\"m.megolm.v1.aes-sha2\"],"
                + "\"device_id\":\"PHONE\",\"keys\":{\"curve25519:PHONE\":\"" + publicKey(identity)
                + "\",\"ed25519:PHONE\":\"" + publicKey(signing) + "\"},\"user_id\":\"" + user + "\"}");
    }

    String oneTimeKey() {
        return signed("{\"key\":\"" + publicKey(generate("X25519")) + "\"}");
    }

    static String anySigningKey() {
        return publicKey(generate("Ed25519"));
    }

    private String signed(String canonicalJson) {
        try {
            Signature signer = Signature.getInstance("Ed25519");
            signer.initSign(signing.getPrivate());
            signer.update(canonicalJson.getBytes(UTF_8));
            return "{\"signatures\":{\"%s\":{\"ed25519:PHONE\":\"%s\"}},%s"
                    .formatted(user, base64(signer.sign()), canonicalJson.substring(1));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static KeyPair generate(String algorithm) {
        try {
            return KeyPairGenerator.getInstance(algorithm).generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String publicKey(KeyPair pair) {
        byte[] x509 = pair.getPublic().getEncoded();
        return base64(Arrays.copyOfRange(x509, x509.length - 32, x509.length));
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().withoutPadding().encodeToString(bytes);
    }
}
