package ocbridge.console.page;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import java.util.HashMap;
import java.util.Map;
import ocbridge.console.Words;

/** Renders a template from {@code src/main/jte}, which takes {@code words} and {@code view}, and escapes what it shows. */
public final class Pages {
    private static final TemplateEngine ENGINE = TemplateEngine.createPrecompiled(ContentType.Html);

    private Pages() {}

    public static void render(Context context, String template, Object view) {
        context.contentType("text/html; charset=utf-8").result(html(template, Words.of(context), Map.of("view", view)));
    }

    /** @param values the template's parameters besides {@code words} */
    public static String html(String template, Words words, Map<String, ?> values) {
        Map<String, Object> parameters = new HashMap<>(values);
        parameters.put("words", words);
        StringOutput html = new StringOutput();
        ENGINE.render(template + ".jte", parameters, html);
        return html.toString();
    }
}
