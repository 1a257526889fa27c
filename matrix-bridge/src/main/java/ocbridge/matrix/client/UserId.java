package ocbridge.matrix.client;

public record UserId(String value) {
    /** The server name, with its port if it has one. */
    public String server() {
        return value.substring(value.indexOf(':') + 1);
    }

    @Override
    public String toString() {
        return value;
    }
}
