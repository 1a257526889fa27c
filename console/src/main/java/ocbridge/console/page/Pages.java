package ocbridge.console.page;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import java.util.Map;
import ocbridge.console.Words;

/** Renders a template from {@code src/main/jte}, which takes {@code words} and {@code view}, and escapes what it shows. */
public final class Pages {
    private static final TemplateEngine ENGINE = TemplateEngine.createPrecompiled(ContentType.Html);

    private Pages() {}

    public static void render(Context context, String template, Object view) {
        StringOutput html = new StringOutput();
        ENGINE.render(template + ".jte", Map.of("words", Words.of(context), "view", view), html);
        context.contentType("text/html; charset=utf-8").result(html.toString());
    }
}
