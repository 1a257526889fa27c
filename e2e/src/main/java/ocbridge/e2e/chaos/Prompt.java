package ocbridge.e2e.chaos;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A prompt made of the words {@code p7w1 p7w2 …}, which the model repeats. So any piece of an answer, be it a chunk or
 * what was streamed before a kill, names its prompt and its place.
 */
record Prompt(int number, int length, String directive) {
    /** Cuts the longest prompt into at most four messages. A longer answer could be sent as a file. */
    static final int MAX_CHUNK = 200;

    private static final Pattern WORD = Pattern.compile("\\bp(\\d+)w(\\d+)\\b");

    record Word(int prompt, int place) {}

    static Prompt instant(int number) {
        return new Prompt(number, 2, "");
    }

    static Prompt random(int number, Random random) {
        return switch (random.nextInt(6)) {
            case 0 -> new Prompt(number, random.nextInt(5, 25), "@drip");
            case 1 -> new Prompt(number, 2, "@sleep " + random.nextInt(2, 25) / 10.0);
            case 2 -> new Prompt(number, random.nextInt(35, 55), "");
            default -> instant(number);
        };
    }

    static List<Word> wordsIn(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> new Word(Integer.parseInt(word.group(1)), Integer.parseInt(word.group(2))))
                .toList();
    }

    String text() {
        return IntStream.rangeClosed(1, length)
                .mapToObj(place -> "p" + number + "w" + place)
                .collect(Collectors.joining(" ", "", " " + directive))
                .strip();
    }
}
