package ocbridge.common.opencode;

import java.util.List;

/** What the agent wants from a person before it goes on. The model wrote all of it. */
public sealed interface Ask {
    /**
     * @param subject exactly what would run or be touched
     * @param resources that, in the pieces that OpenCode matches against rules
     * @param patterns what OpenCode suggests granting for the future
     */
    record Permission(String action, String subject, List<String> resources, List<String> patterns) implements Ask {
        /** A line of the subject. */
        public static final String IN_BACKGROUND = "# (in the background)";
    }

    record Questions(List<Question> questions) implements Ask {}

    /** @param key OpenCode's name for it */
    record Question(String key, String text, List<Option> options, boolean multiple) {}

    record Option(String value, String label, String description) {}
}
