package ocbridge.common.phrase;

import java.util.List;

/** A wording with its values, for a transport to say in its reader's language. A value may itself be a sentence. */
public record Sentence(Wording wording, List<Object> values) {
    public String in(Language language) {
        return wording.in(
                language,
                values.stream()
                        .map(value -> value instanceof Sentence inner ? inner.in(language) : value)
                        .toArray());
    }
}
