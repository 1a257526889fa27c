package ocbridge.e2e.chaos;

/** How a prompt ended, for the one who asked. */
public enum Ending {
    ANSWERED("answered"),
    CUT_OFF("cut off"),
    REFUSED("refused, the agent being down"),
    DENIED("ended by a denial"),
    FAILED("failed otherwise"),
    /** A synchronous call dies with the daemon, and by design nobody is told how its turn ended. */
    DISCONNECTED("turtle disconnected");

    final String label;

    Ending(String label) {
        this.label = label;
    }
}
