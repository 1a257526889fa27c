package ocbridge.e2e.chaos;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A prompt made of the words {@code p7w1 p7w2 …}, which the model repeats. So any piece of an answer, be it a chunk or
 * what was streamed before a kill, names its prompt and its place. With a tool, the words come back as its result.
 */
record Prompt(int number, int length, String directive, Tool tool) {
    /** Cuts the longest prompt into at most four messages. A longer answer could be sent as a file. */
    static final int MAX_CHUNK = 200;

    private static final Pattern WORD = Pattern.compile("\\bp(\\d+)w(\\d+)\\b");

    /** In the agent's workspace. */
    static final String EFFECTS_FILE = "effects.log";

    enum Tool {
        NONE,
        ALLOWED_COMMAND,
        DENIED_COMMAND,
        QUESTION
    }

    record Word(int prompt, int place) {}

    static Prompt instant(int number) {
        return new Prompt(number, 2, "", Tool.NONE);
    }

    static Prompt random(int number, Random random) {
        return switch (random.nextInt(6)) {
            case 0 -> new Prompt(number, random.nextInt(5, 25), "@drip", Tool.NONE);
            case 1 -> new Prompt(number, 2, "@sleep " + random.nextInt(2, 25) / 10.0, Tool.NONE);
            case 2 -> new Prompt(number, random.nextInt(35, 55), "", Tool.NONE);
            default -> instant(number);
        };
    }

    /** Two in five ask for something. */
    static Prompt randomWithTools(int number, Random random) {
        return switch (random.nextInt(10)) {
            case 0, 1 -> using(number, Tool.ALLOWED_COMMAND);
            case 2 -> using(number, Tool.DENIED_COMMAND);
            case 3 -> using(number, Tool.QUESTION);
            default -> random(number, random);
        };
    }

    /** The request names the job and none of the words, so that it cannot pass for the answer. */
    static Prompt using(int number, Tool tool) {
        String directive = tool == Tool.QUESTION
                ? """
                @tool question {"questions": [{"header": "Words", "question": "Which words for job%d ?", \
                "options": [{"label": "Some", "description": "a"}, {"label": "None", "description": "b"}]}]}""".formatted(number)
                : "@bash echo job%1$d >> %2$s && printf 'p%1$dw%%s ' 1 2".formatted(number, EFFECTS_FILE);
        return new Prompt(number, 2, directive, tool);
    }

    static List<Word> wordsIn(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> new Word(Integer.parseInt(word.group(1)), Integer.parseInt(word.group(2))))
                .toList();
    }

    String text() {
        return (words() + " " + directive).strip();
    }

    /** The line that its command appends. */
    String job() {
        return "job" + number;
    }

    /**
     * What a person says to its request.
     *
     * @param withReason whether a denial gives the words as its reason, so that the agent goes on and repeats them
     */
    String decision(int request, boolean withReason) {
        return switch (tool) {
            case ALLOWED_COMMAND -> "!allow " + request;
            case QUESTION -> "!answer " + request + " " + words();
            case DENIED_COMMAND, NONE -> "!deny " + request + (withReason ? " " + words() : "");
        };
    }

    private String words() {
        return IntStream.rangeClosed(1, length)
                .mapToObj(place -> "p" + number + "w" + place)
                .collect(Collectors.joining(" "));
    }
}
