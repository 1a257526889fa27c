package ocbridge.common.agent;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A backend's name in the settings, in lower case. */
public record BackendName(String value) {
    public static final BackendName OPENCODE = new BackendName("opencode");

    private static final Pattern FORM = Pattern.compile("[a-z][a-z0-9_-]{0,31}");

    /** In any case. Empty unless it is a letter and then at most 31 letters, digits, hyphens or underscores. */
    public static Optional<BackendName> parse(String typed) {
        return Optional.of(typed.strip().toLowerCase(Locale.ROOT))
                .filter(FORM.asMatchPredicate())
                .map(BackendName::new);
    }

    @Override
    public String toString() {
        return value;
    }
}
