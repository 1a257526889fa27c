package ocbridge.matrix.command;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ocbridge.common.control.Menu;
import ocbridge.common.text.Texts;
import ocbridge.matrix.voice.Place;
import ocbridge.matrix.voice.Voice;

/** Shows a menu on a phone's screen, and turns what was typed into one of its items. */
record Picker<T>(Voice voice, Place place, String word, Menu<T> menu, Predicate<T> isCurrent) {
    static final int MAX_LINES = 15;
    private static final int MAX_NAME = 100;

    /** With nothing typed, or something ambiguous, it lists instead. */
    Runnable pick(String typed, Function<T, Runnable> effect) {
        List<T> found = menu.matching(typed);
        if (typed.isBlank() || found.size() > 1) {
            return () -> list(found, menu.name());
        }
        return found.isEmpty()
                ? () -> voice.say(place, CommandPhrase.UNKNOWN, Texts.oneLine(typed, MAX_NAME), word)
                : effect.apply(found.get(0));
    }

    void list(List<T> items, Function<T, String> label) {
        if (items.isEmpty()) {
            voice.say(place, CommandPhrase.NO_CHOICE);
            return;
        }
        String lines = items.stream()
                .limit(MAX_LINES)
                .map(item -> "\n" + menu.numberOf(item) + ". " + Texts.oneLine(label.apply(item), MAX_NAME)
                        + (isCurrent.test(item) ? " ✓" : ""))
                .collect(Collectors.joining());
        String more = items.size() > MAX_LINES ? "\n" + voice.words(CommandPhrase.MORE, items.size() - MAX_LINES) : "";
        voice.say(place, voice.words(CommandPhrase.PICK, word) + lines + more);
    }
}
