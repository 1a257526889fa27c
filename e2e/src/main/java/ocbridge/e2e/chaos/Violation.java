package ocbridge.e2e.chaos;

import java.util.Locale;

/** The ways to break the promise. */
public enum Violation {
    NO_OUTCOME,
    RUN_TWICE,
    ANSWERED_TWICE,
    OUT_OF_ORDER,
    /** Held up although every server was left alone, or asked after the last fault and not answered. */
    STUCK,
    COMMAND_RUN_TWICE,
    /** Run although it was denied, or never approved. */
    RUN_UNAPPROVED,
    REPORTED_BUT_NOT_RUN,
    /** Posted twice, closed twice, or closed with a notice that is untrue. */
    REQUEST_MISREPORTED;

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
