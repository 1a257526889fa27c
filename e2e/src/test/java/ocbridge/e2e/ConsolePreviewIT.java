package ocbridge.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static ocbridge.e2e.AdminBrowser.button;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The previews of a project's files, in a real browser. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConsolePreviewIT {
    private static final String PICTURE = """
            <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="40"><circle cx="20" cy="20" r="18" fill="teal"/>
            <script>top.document.title = 'hacked'</script></svg>""";
    private static final String MODEL = """
            <mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>
            <mxCell id="a" value="&lt;b&gt;%s&lt;/b&gt;&lt;br&gt;one" vertex="1" parent="1"
              style="rounded=1;whiteSpace=wrap;html=1;fillColor=#dae8fc;strokeColor=#6c8ebf;">
              <mxGeometry x="-40" y="-240" width="120" height="60" as="geometry"/></mxCell>
            <UserObject id="b" label="a &lt;b&gt; c"><mxCell style="shape=cylinder3;whiteSpace=wrap;" vertex="1" parent="1">
              <mxGeometry x="200" y="120" width="80" height="80" as="geometry"/></mxCell></UserObject>
            <mxCell id="e" value="stores" style="edgeStyle=orthogonalEdgeStyle;html=1;" edge="1" parent="1"
              source="a" target="b"><mxGeometry relative="1" as="geometry"/></mxCell>
            %s</root></mxGraphModel>""";

    private final String folder = unique("aperçus d'été") + "/";
    private final List<String> answered = new ArrayList<>();
    private Daemon daemon;
    private AdminBrowser browser;
    private Page page;

    @BeforeAll
    void start() throws IOException {
        write("img/rond é.SVG", PICTURE.formatted(40));
        daemon = Shared.newDaemon().up();
        browser = new AdminBrowser();
        page = browser.signIn(daemon);
        button(page, "New conversation").click();
        page.locator("#prompt:focus").waitFor();
        page.context().onResponse(response -> answered.add(response.url()));
    }

    @AfterEach
    void nothingWasThrownOrRefused() {
        List<String> errors = List.copyOf(browser.errors);
        browser.errors.clear();
        assertThat(errors).isEmpty();
    }

    @AfterAll
    void stop() {
        browser.close();
        daemon.close();
    }

    @Test
    void codeIsColouredCopiesWithItsBlankLinesAndFollowsItsFile() throws IOException {
        String code = "def dig():\n\n\n    return 1\n" + "\nx = 2\n".repeat(100);
        open("MINE.PY", asOnWindows(code));
        Locator shown = page.locator("#preview code");
        assertThat(shown.locator(".tok-keyword").first()).hasText("def");
        AdminBrowser.photograph(page, "preview-code");
        page.locator("#preview .listing").selectText();
        assertThat(page.evaluate("getSelection().toString().trim()")).isEqualTo(code.strip());

        page.locator(".preview-body").evaluate("body => body.scrollTop = 500");
        write("MINE.PY", code + "y = 3\n");
        announceChange();
        assertThat(shown).containsText("y = 3");
        assertThat(page.locator(".preview-body")).hasJSProperty("scrollTop", 500);
    }

    @Test
    void whatCannotBeShownIsSaidByName() throws IOException {
        Locator preview = page.locator("#preview");
        open("huge.log", "x".repeat(5_000_001));
        assertThat(preview).containsText("huge.log is over 5 MB");
        open("data.bin", "\0\1");
        assertThat(preview).containsText("data.bin is neither UTF-8 text nor an image");
        open("__init__.py", "");
        assertThat(preview).containsText("This file is empty");
        open("later.svg");
        assertThat(preview).containsText("The project has no file " + folder + "later.svg");
        for (int width : List.of(40, 60)) {
            write("later.svg", PICTURE.formatted(width));
            announceChange();
            assertThat(preview.locator("img")).hasJSProperty("naturalWidth", width);
        }
        AdminBrowser.photograph(page, "preview-image");
    }

    @Test
    void markdownHasDiagramsPicturesAndLinksAndKeepsItsPlace() throws IOException {
        String text = """
                ---
                title: Plan
                ---
                # Plan d'été

                <p align="center"><img src="../img/rond%20é.SVG" alt="logo"></p>

                See [the end](#la-fin) and [the code](<../a b.lua>).

                - [x] dig

                ```mermaid
                graph LR
                  Room --> Daemon --> Agent
                ```

                ```mermaid
                no diagram
                ```

                ```lua
                local depth = 12
                ```
                """ + "\nA line.\n".repeat(40) + "\n## La fin\n";
        write("a b.lua", "return 'linked'");
        open("docs/PLAN.MD", asOnWindows(text));
        assertThat(inFrame("h1")).hasText("Plan d'été");
        assertThat(inFrame("img")).hasJSProperty("naturalWidth", 40);
        assertThat(inFrame(".mermaid-diagram svg")).containsText("Daemon");
        assertThat(inFrame(".notice")).containsText("This Mermaid diagram cannot be drawn");
        assertThat(inFrame(".language-lua .tok-keyword")).hasText("local");
        assertThat(inFrame("input")).isChecked();

        inFrame("h1").evaluate("heading => heading.dataset.seen = 'yes'");
        page.waitForResponse(response -> response.status() == 304, this::announceChange);
        inFrame("text=the end").click();
        assertThat(inFrame("h2")).isInViewport();
        assertThat(inFrame("h1")).hasAttribute("data-seen", "yes");

        Object place = inFrame("html").evaluate("() => scrollY");
        page.locator("#editor-tab").click();
        page.locator(".cm-content").waitFor();
        write("docs/PLAN.MD", text + "\nAdded.\n");
        page.locator("#preview-tab").click();
        assertThat(inFrame("main")).containsText("Added.");
        assertThat(inFrame("html")).hasJSProperty("scrollTop", place);
        inFrame("html").evaluate("() => scrollTo(0, 0)");
        Locator node = inFrame(".mermaid-diagram .node rect").first();
        String fill = (String) node.evaluate("node => getComputedStyle(node).fill");
        page.locator("#theme").click();
        assertThat(node).not().hasCSS("fill", fill);
        AdminBrowser.photograph(page, "preview-markdown");

        inFrame("text=the code").click();
        assertThat(page.locator("#preview code")).hasText("return 'linked'");
    }

    @Test
    void plainMarkdownLoadsNoDiagramLibrary() throws IOException {
        answered.clear();
        open("plain.md", "# Plain");
        assertThat(inFrame("h1")).hasText("Plain");
        List<String> scripts =
                answered.stream().filter(url -> url.endsWith(".js")).distinct().toList();
        assertThat(scripts).anyMatch(url -> url.endsWith("/frame.js"));
        int bytes = scripts.stream()
                .mapToInt(url -> page.request().get(url).body().length)
                .sum();
        assertThat(bytes).isLessThan(200_000);
    }

    @Test
    void asciidocIncludesTheProjectsFilesAndNoOthers(@TempDir Path outside) throws IOException {
        Path secret = Files.writeString(outside.resolve("secret.txt"), "swordfish");
        Files.createSymbolicLink(project().resolve(folder + "link.txt"), secret);
        write("book/parts/début un.adoc", asOnWindows("== Début\n\ninclude::../../facts.txt[tag=kept]\n"));
        write("facts.txt", "dropped\n// tag::kept[]\nTwelve deep.\n// end::kept[]\n");
        open("book/guide.asciidoc", asOnWindows("""
                = Guide
                :imagesdir: ../img
                :data-uri:
                :allow-uri-read:

                include::parts/début un.adoc[]

                image::rond é.SVG[Round,opts=inline]

                NOTE: See xref:annex.adoc[the annex].

                [mermaid]
                ....
                graph LR
                  Dig --> Haul
                ....

                |===
                |Ore |Depth

                |Iron |12
                |===

                include::%s[]

                include::../../../secret.txt[]

                include::../link.txt[]
                """.formatted(secret)));
        assertThat(inFrame("h1")).hasText("Guide");
        assertThat(inFrame(".sect1 .paragraph").first()).hasText("Twelve deep.");
        assertThat(inFrame("img")).hasJSProperty("naturalWidth", 40);
        assertThat(inFrame(".mermaid-diagram")).containsText("Haul");
        assertThat(inFrame(".notice"))
                .containsText(new String[] {"is outside the project", "is outside the project", "has no file"});
        assertThat(inFrame("main")).not().containsText("swordfish");
        AdminBrowser.photograph(page, "preview-asciidoc");

        write("facts.txt", "// tag::kept[]\nSixty deep.\n// end::kept[]\n");
        announceChange();
        assertThat(inFrame("main")).containsText("Sixty deep.");
        write("book/annex.adoc", "= Annex");
        inFrame("text=the annex").click();
        assertThat(inFrame("h1")).hasText("Annex");

        open("loop.adoc", "include::loop.adoc[]\ninclude::loop.adoc[]\n");
        assertThat(inFrame(".notice")).containsText("It includes too many files, or itself");
    }

    @Test
    void drawioPagesAreDrawnAndWhatIsLeftOutIsSaid() throws IOException {
        String odd = """
                <mxCell id="s" value="Lambda" style="shape=mxgraph.aws4.lambda;" vertex="1" parent="1">
                  <mxGeometry x="200" y="0" width="80" height="50" as="geometry"/></mxCell>
                <mxCell id="loose" edge="1" parent="1" source="a" target="gone"/>
                <mxCell id="own-parent" vertex="1" parent="own-parent"/>""";
        open("schéma.DRAWIO.xml", asOnWindows("""
                <?xml version="1.0" encoding="UTF-8"?>
                <mxfile><diagram name="Plain">%s</diagram><diagram name="Packed">%s</diagram>
                <diagram name="Damaged">AAAA</diagram></mxfile>
                """.formatted(
                        MODEL.formatted("Room", ""), compress(MODEL.formatted("Équipe", odd)))));
        assertThat(inFrame(".sheet b")).hasText("Room");
        assertThat(inFrame(".sheet")).containsText("a <b> c");
        assertThat(inFrame(".sheet")).containsText("stores");
        BoundingBox shape = inFrame(".sheet rect[fill='#dae8fc']").boundingBox();
        assertThat(inFrame(".sheet b").boundingBox().y).isBetween(shape.y, shape.y + shape.height);
        assertThat(inFrame(".notice")).hasCount(0);

        inFrame("button:text('Packed')").click();
        assertThat(inFrame(".sheet b")).hasText("Équipe");
        assertThat(inFrame(".notice")).containsText(new String[] {"mxgraph.aws4.lambda", "own-parent, loose"});
        inFrame("summary").click();
        assertThat(inFrame(".source")).containsText("shape=cylinder3");
        AdminBrowser.photograph(page, "preview-drawio");
        inFrame("button:text('Damaged')").click();
        assertThat(inFrame(".notice")).containsText("Its compressed data is damaged");

        open("bare.dio", MODEL.formatted("Bare", ""));
        assertThat(inFrame(".sheet b")).hasText("Bare");
        open("cut.drawio", "<mxfile><diagram>");
        assertThat(inFrame(".notice")).containsText("cut.drawio cannot be drawn. Its XML is not well formed");
        assertThat(inFrame(".source")).hasText("<mxfile><diagram>");
    }

    @Test
    void aDocumentRunsNothingFetchesNothingAndCoversNothing() throws IOException {
        String markup = """
                <script>top.document.title = 'hacked'</script>
                <img src="%1$s" onerror="top.document.title = 'hacked'"><img src="/ready"><img src="../../x.png">
                <iframe src="%1$s"></iframe><link rel="stylesheet" href="%1$s"><style>@import "%1$s";</style>
                <div style="position: fixed; inset: 0; background: url(%1$s)">
                <form action="/logout"><button class="primary">Allow</button></form></div>
                <a href="javascript:top.document.title = 'hacked'">one</a> <a href="%1$s" target="_top">two</a>
                """.formatted(daemon.consoleUrl() + "/ready").replace("\n", " ");
        String label = markup.replace("<", "&lt;").replace("\"", "&quot;");
        write("hostile.md", markup);
        write("hostile.adoc", "++++\n" + markup + "\n++++\n");
        write("hostile.drawio", MODEL.formatted(label, ""));
        write(
                "hostile.mmd",
                "graph LR\n  A[\"%s\"]\n".formatted(markup.replace("'", "").replace('"', '\'')));
        for (String name : List.of("hostile.md", "hostile.adoc", "hostile.drawio", "hostile.mmd")) {
            open(name);
            assertThat(page.locator("#preview iframe")).hasAttribute("title", folder + name);
            assertThat(inFrame(".prose, .sheet:not(.stage)")).containsText("two");
            assertThat(inFrame("main :is(script, iframe, link, form, button.primary, a[href], [onerror])"))
                    .hasCount(0);
            page.locator("#prompt").click();
        }
        assertThat(page.title()).doesNotContain("hacked");
        assertThat(answered).noneMatch(url -> url.matches("https?://[^/]+/ready"));
        // The policy reports a handler as soon as the sanitizer parses it, and refuses what a label's style asks for.
        browser.errors.removeIf(error -> error.contains("inline event handler") || error.contains("img-src data:"));
    }

    private Locator inFrame(String selector) {
        return page.frameLocator("#preview iframe").locator(selector);
    }

    private void open(String name, String text) throws IOException {
        write(name, text);
        open(name);
    }

    private void open(String name) {
        page.evaluate("path => document.dispatchEvent(new CustomEvent('open-file', {detail: {path}}))", folder + name);
    }

    /** What the page does when one of the agent's tools ends. */
    private void announceChange() {
        page.evaluate("document.dispatchEvent(new CustomEvent('files-changed'))");
    }

    private void write(String name, String text) throws IOException {
        Path file = project().resolve(folder + name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private static Path project() {
        return Shared.openCode().workspace();
    }

    private static String asOnWindows(String text) {
        return "\uFEFF" + text.replace("\n", "\r\n");
    }

    private static String compress(String xml) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (var stream = new DeflaterOutputStream(packed, new Deflater(Deflater.DEFAULT_COMPRESSION, true))) {
            stream.write(URLEncoder.encode(xml, UTF_8).replace("+", "%20").getBytes(UTF_8));
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }
}
