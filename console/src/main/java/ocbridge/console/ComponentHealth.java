package ocbridge.console;

/** How one part of the daemon is doing. */
public record ComponentHealth(String name, Level level, String detail) {
    public enum Level {
        UP,
        DOWN,
        OFF
    }
}
