package ocbridge.console;

/** How one part of the daemon is doing. Scripts get the {@code detail} in English. */
public record ComponentHealth(String name, Level level, String detail, String frenchDetail) {
    public enum Level {
        UP,
        DOWN,
        OFF
    }

    public String detail(Words words) {
        return words.say(detail, frenchDetail);
    }

    public String levelIn(Words words) {
        return switch (level) {
            case UP -> words.say("up", "en service");
            case DOWN -> words.say("down", "en panne");
            case OFF -> words.say("off", "désactivé");
        };
    }
}
