package ocbridge.matrix.command;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ocbridge.common.action.Menu;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Texts;
import ocbridge.matrix.messenger.RoomMessenger;

/** Shows a menu on a phone's screen, and turns what was typed into one of its items. */
record Picker<T>(Invocation call, String word, Menu<T> menu, Predicate<T> isCurrent) {
    static final int MAX_LINES = 15;
    private static final int MAX_NAME = 160;

    /** With nothing typed, or something ambiguous or unknown, it replies instead, and returns nothing. */
    Optional<T> pick(String typed) {
        List<T> found = menu.matching(typed);
        if (typed.isBlank() || found.size() > 1) {
            list(found, menu.name());
            return Optional.empty();
        }
        if (found.isEmpty()) {
            call.reply(Phrase.UNKNOWN, Texts.oneLine(typed, MAX_NAME), word);
        }
        return found.stream().findFirst();
    }

    void list(List<T> items, Function<T, String> label) {
        if (items.isEmpty()) {
            call.reply(Phrase.NO_CHOICE);
            return;
        }
        RoomMessenger messenger = call.messenger();
        String lines = items.stream()
                .limit(MAX_LINES)
                .map(item -> "\n" + menu.numberOf(item) + ". " + Texts.oneLine(label.apply(item), MAX_NAME)
                        + (isCurrent.test(item) ? " ✓" : ""))
                .collect(Collectors.joining());
        String more = items.size() > MAX_LINES ? "\n" + messenger.words(Phrase.MORE, items.size() - MAX_LINES) : "";
        call.commit(() -> messenger.say(call.place(), messenger.words(Phrase.PICK, word) + lines + more));
    }
}
