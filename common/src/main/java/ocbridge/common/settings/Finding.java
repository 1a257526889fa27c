package ocbridge.common.settings;

import java.util.function.Supplier;

/** One line of {@code doctor}'s report. The text holds no secret; a failure's names the setting and the fix. */
public record Finding(Verdict verdict, String check, String text) {
    public enum Verdict {
        OK,
        WARN,
        FAIL,
        SKIP
    }

    public static Finding ok(String check, String text) {
        return new Finding(Verdict.OK, check, text);
    }

    public static Finding warn(String check, String text) {
        return new Finding(Verdict.WARN, check, text);
    }

    public static Finding fail(String check, String text) {
        return new Finding(Verdict.FAIL, check, text);
    }

    public static Finding skip(String check, String why) {
        return new Finding(Verdict.SKIP, check, why);
    }

    /** Fails with the message of a {@link SetupException}, and otherwise passes with what the probe returns. */
    public static Finding of(String check, Supplier<String> probe) {
        try {
            return ok(check, probe.get());
        } catch (SetupException e) {
            return fail(check, String.valueOf(e.getMessage()));
        }
    }
}
