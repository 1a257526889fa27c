package ocbridge.console.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import ocbridge.common.action.SessionTable;
import ocbridge.common.text.MarkdownParser;
import ocbridge.common.text.Texts;
import ocbridge.console.ComponentHealth;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.renderer.html.HtmlRenderer;

/** Formatting helpers for the templates. */
public final class Formats {
    private static final HtmlRenderer HTML = HtmlRenderer.builder()
            .extensions(MarkdownParser.EXTENSIONS)
            .escapeHtml(true)
            .sanitizeUrls(true)
            .softbreak("<br>")
            .build();

    public record DiffLine(String kind, String text) {}

    private Formats() {}

    /** Empty if it is better shown as it is. An image becomes a link, since fetching it would tell its host. */
    public static Optional<String> markdown(String markdown) {
        return MarkdownParser.render(markdown, (document, output) -> {
            document.accept(new AbstractVisitor() {
                @Override
                public void visit(Image image) {
                    Link link = new Link(image.getDestination(), null);
                    link.appendChild(new Text(image.getDestination()));
                    visitChildren(image);
                    if (image.getFirstChild() != null) {
                        image.appendChild(new Text(" "));
                    }
                    for (Node alt = image.getFirstChild(); alt != null; alt = image.getFirstChild()) {
                        image.insertBefore(alt);
                    }
                    image.insertBefore(link);
                    image.unlink();
                }
            });
            HTML.render(document, output);
        });
    }

    public static List<DiffLine> diff(String patch) {
        List<String> hunks = patch.contains("\n@@")
                ? patch.lines().dropWhile(line -> !line.startsWith("@@")).toList()
                : patch.lines().toList();
        return hunks.stream()
                .map(line -> new DiffLine(
                        switch (Texts.head(line, 1)) {
                            case "+" -> "added";
                            case "-" -> "removed";
                            case " " -> "kept";
                            default -> "hunk";
                        },
                        line))
                .toList();
    }

    public static String dollars(double cost) {
        return String.format(Locale.ROOT, cost > 0 && cost < 0.1 ? "$%.4f" : "$%.2f", cost);
    }

    public static String ago(String time, Instant now) {
        Duration age = Duration.between(Instant.parse(time), now);
        if (age.toHours() == 0) {
            return age.toMinutes() < 1 ? "just now" : age.toMinutes() + " min ago";
        }
        return age.toDays() < 2 ? age.toHours() + " h ago" : age.toDays() + " days ago";
    }

    public static String title(ComponentHealth component) {
        return switch (component.name()) {
            case "opencode" -> "OpenCode";
            case "events" -> "Event stream";
            case "matrix" -> "Matrix sync";
            default -> "Database";
        };
    }

    public static String lower(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    public static String encode(String parameter) {
        return URLEncoder.encode(parameter, UTF_8);
    }

    /** A thread's address is its room's id, a space, and its root event's id. */
    public static String kind(SessionTable.Entry entry) {
        return entry.kind().equals("room") && entry.address().contains(" ") ? "thread" : entry.kind();
    }
}
