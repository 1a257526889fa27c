package ocbridge.console.chat;

import java.util.HashMap;
import java.util.Map;
import ocbridge.common.conversation.ConversationId;
import ocbridge.console.Words;
import ocbridge.console.live.Fragment;
import ocbridge.console.page.Pages;

/** Renders each part of a thread once for as long as its values stay equal. One odd answer can take a second to render. */
final class FragmentCache {
    private static final int MAX_CHARACTERS = 3_000_000;
    private static final int CHARACTERS_OF_OVERHEAD = 500;

    private record Key(ConversationId conversation, Words words, String name) {}

    private record Rendered(Map<String, ?> values, Fragment fragment) {}

    private final Recent<Key, Rendered> shared =
            new Recent<>(MAX_CHARACTERS, rendered -> rendered.fragment().html().length() + CHARACTERS_OF_OVERHEAD);

    /** An open page holds on to what it shows, so other pages cannot make it render that again. */
    final class OfPage {
        private final ConversationId conversation;
        private final Words words;
        private Map<String, Rendered> previous = new HashMap<>();
        private Map<String, Rendered> current = new HashMap<>();

        OfPage(ConversationId conversation, Words words) {
            this.conversation = conversation;
            this.words = words;
        }

        /** Lets go of what the last rendering did not use. */
        void startRendering() {
            previous = current;
            current = new HashMap<>();
        }

        /**
         * @param name unique in the page
         * @param values the template's parameters besides {@code words}
         */
        Fragment render(String parent, String name, String template, Map<String, ?> values) {
            Rendered rendered = previous.get(name);
            if (rendered == null || !rendered.values().equals(values)) {
                Key key = new Key(conversation, words, name);
                rendered = shared.find(key)
                        .filter(found -> found.values().equals(values))
                        .orElseGet(
                                () -> new Rendered(values, Fragment.of(parent, Pages.html(template, words, values))));
                shared.put(key, rendered);
            }
            current.put(name, rendered);
            return rendered.fragment();
        }
    }
}
