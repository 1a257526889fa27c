package ocbridge.matrix.client;

/** The homeserver posts one event per id, however often it is sent. */
public record TransactionId(String value) {}
