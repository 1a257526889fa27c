package ocbridge.common.turn;

public record TurnId(long value) {
    @Override
    public String toString() {
        return Long.toString(value);
    }
}
