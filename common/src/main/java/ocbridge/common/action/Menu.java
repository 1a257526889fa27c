package ocbridge.common.action;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ocbridge.common.text.SearchQuery;

/** A numbered list from which a person picks by number, by name, or by part of a name. */
public record Menu<T>(List<T> items, Function<T, String> name) {
    /** An empty text matches all. Otherwise tries the whole name, then its last segment, then any part of it. */
    public List<T> matching(String typed) {
        String wanted = normalize(typed);
        if (wanted.matches("\\d{1,3}")) {
            int number = Integer.parseInt(wanted);
            return number >= 1 && number <= items.size() ? List.of(items.get(number - 1)) : List.of();
        }
        if (wanted.isEmpty()) {
            return items;
        }
        return Stream.<Predicate<String>>of(
                        wanted::equals, full -> full.endsWith("/" + wanted), full -> full.contains(wanted))
                .map(test -> items.stream()
                        .filter(item -> test.test(normalize(name.apply(item))))
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    public int numberOf(T item) {
        return items.indexOf(item) + 1;
    }

    private static String normalize(String text) {
        return SearchQuery.fold(text.replaceAll("\\h", " ").strip());
    }
}
