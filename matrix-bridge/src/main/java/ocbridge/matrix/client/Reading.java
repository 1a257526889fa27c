package ocbridge.matrix.client;

/** What a timeline event says, and whether its origin is trusted. */
public sealed interface Reading {
    /** @param content the clear content as JSON, with {@code m.relates_to} even where that travelled outside */
    record Clear(String type, String content, Origin origin) implements Reading {}

    /** The key has not come, or the sender's devices are not known yet. Worth another try. */
    record KeyMissing() implements Reading {}

    /** No key will help. */
    record Broken(String reason) implements Reading {}

    enum Origin {
        /** Not encrypted, in a room that is not. */
        PLAIN_ROOM,
        /** Not encrypted although the room is: the homeserver could have forged it. */
        PLAINTEXT_IN_ENCRYPTED_ROOM,
        /** From a device of the sender that is cross-signed, or whose owner has no identity to sign with. */
        TRUSTED_DEVICE,
        /** From a device of the sender that their identity has not signed. */
        UNSIGNED_DEVICE,
        /** Encrypted by a device that is not the sender's. */
        FOREIGN_DEVICE
    }
}
