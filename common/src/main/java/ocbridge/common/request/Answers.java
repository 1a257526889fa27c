package ocbridge.common.request;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import ocbridge.common.agent.Ask;

/** Turns what a person typed into the answer to a question. */
public final class Answers {
    private static final Pattern NUMBERS =
            Pattern.compile("\\d{1,3}(?:(?:[\\s\\h,;+&]|and|et)++\\d{1,3})*+(?:\\h*+[.!])*+");

    private Answers() {}

    /** The options that were named by number, or else the text itself. Empty if it picks several where one is wanted. */
    public static Optional<List<String>> parse(Ask.Question question, String typed) {
        String text = typed.strip();
        List<Ask.Option> options = question.options();
        List<Integer> numbers = isNumbers(text)
                ? Arrays.stream(text.split("\\D+"))
                        .map(Integer::valueOf)
                        .distinct()
                        .toList()
                : List.of();
        if (numbers.isEmpty() || numbers.stream().anyMatch(number -> number < 1 || number > options.size())) {
            return Optional.of(List.of(text));
        }
        return numbers.size() > 1 && !question.multiple()
                ? Optional.empty()
                : Optional.of(numbers.stream()
                        .map(number -> options.get(number - 1).value())
                        .toList());
    }

    public static boolean isNumbers(String text) {
        return NUMBERS.matcher(text).matches();
    }

    /** The same for several answers to one question. */
    public static Optional<List<String>> parse(Ask.Question question, List<String> typed) {
        List<String> chosen = typed.stream()
                .flatMap(one -> parse(new Ask.Question("", "", question.options(), true), one).orElseThrow().stream())
                .distinct()
                .toList();
        return Optional.of(chosen).filter(all -> all.size() == 1 || question.multiple());
    }
}
