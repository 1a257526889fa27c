package ocbridge.e2e.chaos;

import java.util.Locale;

/** The ways to break the promise. */
public enum Violation {
    NO_OUTCOME,
    RUN_TWICE,
    ANSWERED_TWICE,
    OUT_OF_ORDER,
    /** Held up although every server was left alone, or asked after the last fault and not answered. */
    STUCK;

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
