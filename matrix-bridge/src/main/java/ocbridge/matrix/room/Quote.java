package ocbridge.matrix.room;

import java.util.Optional;
import java.util.stream.Collectors;
import ocbridge.common.text.Texts;
import ocbridge.matrix.client.UserId;

/** An earlier message that a prompt refers to. */
record Quote(UserId sender, String text) {
    private static final String OPENING = "In reply to ";
    private static final int MAX_LENGTH = 4000;

    /** Empty for a message with no words. */
    static Optional<Quote> of(ShownMessage shown) {
        return shown.text().isEmpty() ? Optional.empty() : Optional.of(new Quote(shown.sender(), shown.text()));
    }

    String before(String prompt) {
        String lines =
                Texts.head(text, MAX_LENGTH).lines().map(line -> "> " + line).collect(Collectors.joining("\n"));
        return OPENING + sender + ":\n" + lines + "\n\n" + prompt;
    }

    /** An edit carries only the new words, so the quote is taken over from the old prompt. */
    static String keep(String oldPrompt, String words) {
        return oldPrompt.substring(0, lengthIn(oldPrompt)) + words;
    }

    /** What the user wrote. */
    static String strip(String prompt) {
        return prompt.substring(lengthIn(prompt));
    }

    private static int lengthIn(String prompt) {
        int end = prompt.indexOf("\n\n");
        return prompt.startsWith(OPENING + "@") && end > 0 ? end + 2 : 0;
    }
}
