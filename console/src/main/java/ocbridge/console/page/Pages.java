package ocbridge.console.page;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;

/** Renders a template from {@code src/main/jte}, which escapes whatever it is given. */
public final class Pages {
    private static final TemplateEngine ENGINE = TemplateEngine.createPrecompiled(ContentType.Html);

    private Pages() {}

    public static void render(Context context, String template, Object view) {
        StringOutput html = new StringOutput();
        ENGINE.render(template + ".jte", view, html);
        context.contentType("text/html; charset=utf-8").result(html.toString());
    }
}
