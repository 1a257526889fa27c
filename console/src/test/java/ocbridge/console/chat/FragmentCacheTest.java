package ocbridge.console.chat;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import ocbridge.common.agent.Transcript;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.phrase.Language;
import ocbridge.console.Words;
import ocbridge.console.live.Fragment;
import ocbridge.console.thread.Card;
import org.junit.jupiter.api.Test;

class FragmentCacheTest {
    private final FragmentCache cache = new FragmentCache();

    @Test
    void anAnswerIsRenderedOnceForAllUpdatesAndTabsUntilItChanges() {
        FragmentCache.OfPage page = openPage();
        Fragment first = render(page, "![[]()".repeat(10_800));

        assertThat(render(page, "![[]()".repeat(10_800))).isSameAs(first);
        assertThat(render(openPage(), "![[]()".repeat(10_800))).isSameAs(first);
        assertThat(render(page, "**new**").html()).contains("<strong>new</strong>");
    }

    private FragmentCache.OfPage openPage() {
        return cache.new OfPage(new ConversationId(1), new Words(Language.EN));
    }

    private static Fragment render(FragmentCache.OfPage page, String markdown) {
        page.startRendering();
        Card card = Card.of(new Transcript.Text("a", markdown), null, false, List.of());
        return page.render("thread", "a", "entry", Map.of("card", card));
    }
}
