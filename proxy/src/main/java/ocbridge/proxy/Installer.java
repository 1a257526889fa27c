package ocbridge.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Serves {@code install.lua} with the program's files inside it, since {@code wget} fetches only one. */
record Installer(@Nullable HttpUrl publicUrl) {
    private static final Pattern NOT_PLAIN = Pattern.compile("[^ -~]|[\"\\\\]");

    void serve(Context context) {
        String files = resource("manifest.txt")
                .lines()
                .filter(line -> !line.isBlank())
                .map(name -> "  [%s] = %s,\n".formatted(literal(name), literal(resource(name))))
                .collect(Collectors.joining());
        context.header("Cache-Control", "no-store")
                .contentType("text/plain; charset=us-ascii")
                .result("local PROXY_URL = %s;\nlocal FILES = {\n%s};\n%s"
                        .formatted(literal(address(context).replaceFirst("/+$", "")), files, resource("install.lua")));
    }

    /** A forged header misleads only the client that sent it. */
    private String address(Context context) {
        if (publicUrl != null) {
            return publicUrl.toString();
        }
        return forwarded(context, "Proto").orElse("http") + "://"
                + forwarded(context, "Host").orElse(requireNonNullElse(context.host(), ""))
                + forwarded(context, "Prefix").orElse("");
    }

    private static Optional<String> forwarded(Context context, String part) {
        return Optional.ofNullable(context.header("X-Forwarded-" + part)).map(value -> value.split(",", 2)[0].strip());
    }

    private static String literal(String text) {
        String bytes = new String(text.getBytes(UTF_8), ISO_8859_1);
        return '"'
                + NOT_PLAIN
                        .matcher(bytes)
                        .replaceAll(found ->
                                "\\\\%03d".formatted((int) found.group().charAt(0)))
                + '"';
    }

    private static String resource(String name) {
        try (InputStream stream = requireNonNull(Installer.class.getResourceAsStream("/lua/" + name), name)) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
