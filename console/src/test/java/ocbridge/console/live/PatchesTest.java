package ocbridge.console.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class PatchesTest {
    private static final Fragment LONG = paragraph("long", "![[]()".repeat(10_800));

    @Test
    void aPageThatIsUpToDateIsSentNothing() {
        Patches patches = new Patches(page(LONG).version());

        assertThat(patches.next(page(LONG))).isEmpty();
        assertThat(patches.next(page(LONG))).isEmpty();
    }

    @Test
    void aPageOfAnotherVersionIsSentWhole() {
        Patches.Patch patch = new Patches(page(LONG).version())
                .next(page(paragraph("a", "A")))
                .orElseThrow();

        assertThat(patch.whole()).isTrue();
        assertThat(patch.put()).containsExactly(new Patches.Put("a", "thread", "", 0, "<p id=\"a\">A</p>"));
    }

    @Test
    void anUpdateHoldsOnlyTheNewTextAndNeverHalfACharacter() {
        Patches patches = new Patches("");
        patches.next(page(LONG, paragraph("a", "so far 😀")));

        assertThat(patches.next(page(LONG, paragraph("a", "so far 😁 on")))
                        .orElseThrow()
                        .put())
                .containsExactly(new Patches.Put("a", "thread", "long", 17, "😁 on</p>"));
    }

    @Test
    void whatCameWithThePageIsFirstSentWhole() {
        Patches patches = new Patches(page(paragraph("a", "so")).version());
        patches.next(page(paragraph("a", "so")));

        assertThat(patches.next(page(paragraph("a", "so far"))).orElseThrow().put())
                .containsExactly(new Patches.Put("a", "thread", "", 0, "<p id=\"a\">so far</p>"));
    }

    @Test
    void aFragmentThatMovesIsNotSentAgain() {
        Patches patches = new Patches("");
        patches.next(page(paragraph("a", "A"), LONG));

        Patches.Patch patch = patches.next(page(LONG)).orElseThrow();

        assertThat(patch.remove()).containsExactly("a");
        assertThat(patch.put()).containsExactly(new Patches.Put("long", "thread", "", 0, null));
    }

    private static Rendering page(Fragment... fragments) {
        return new Rendering(Arrays.asList(fragments), null);
    }

    private static Fragment paragraph(String id, String text) {
        return Fragment.of("thread", "<p id=\"" + id + "\">" + text + "</p>");
    }
}
