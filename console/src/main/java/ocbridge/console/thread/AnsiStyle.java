package ocbridge.console.thread;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Locale;

/**
 * The graphic rendition of ECMA-48, as CSS. The sixteen named colours are variables, so that they follow the theme.
 *
 * @param flags a bit for each of bold, faint, italic and underlined, at the number of its code
 */
record AnsiStyle(String colour, String background, int flags) {
    static final AnsiStyle PLAIN = new AnsiStyle("", "", 0);

    private static final int BOLD = 1 << 1;
    private static final int FAINT = 1 << 2;
    private static final int ITALIC = 1 << 3;
    private static final int UNDERLINED = 1 << 4;

    /** @param parameters what stands between "ESC [" and "m" */
    AnsiStyle with(String parameters) {
        // The form with colons has an empty field for the colour space.
        Iterator<Integer> codes = Arrays.stream(parameters.replace("::", ":").split("[;:]", -1))
                .map(code -> code.matches("\\d{1,3}") ? Integer.parseInt(code) : 0)
                .iterator();
        AnsiStyle style = this;
        while (codes.hasNext()) {
            style = style.with(codes.next(), codes);
        }
        return style;
    }

    private AnsiStyle with(int code, Iterator<Integer> rest) {
        return switch (code) {
            case 0 -> PLAIN;
            case 1, 2, 3, 4 -> new AnsiStyle(colour, background, flags | (1 << code));
            case 22 -> new AnsiStyle(colour, background, flags & ~(BOLD | FAINT));
            case 23, 24 -> new AnsiStyle(colour, background, flags & ~(1 << (code - 20)));
            default ->
                switch (code / 10) {
                    case 3, 9 -> new AnsiStyle(colourOf(code % 10, rest), background, flags);
                    case 4, 10 -> new AnsiStyle(colour, colourOf(code % 10, rest), flags);
                    default -> this;
                };
        };
    }

    private static String colourOf(int digit, Iterator<Integer> rest) {
        if (digit == 8) {
            return next(rest) == 5 ? ofPalette(next(rest)) : rgb(next(rest), next(rest), next(rest));
        }
        return digit == 9 ? "" : ofPalette(digit);
    }

    /** xterm's 256: the named colours, a cube of six levels a side, then greys. */
    private static String ofPalette(int index) {
        if (index < 16) {
            return "var(--ansi-" + index % 8 + ")";
        }
        int cube = index - 16;
        int grey = 8 + 10 * (index - 232);
        return index < 232 ? rgb(level(cube / 36), level(cube / 6 % 6), level(cube % 6)) : rgb(grey, grey, grey);
    }

    private static int level(int step) {
        return step == 0 ? 0 : 55 + 40 * step;
    }

    private static String rgb(int red, int green, int blue) {
        return String.format(Locale.ROOT, "rgb(%d %d %d)", red, green, blue);
    }

    private static int next(Iterator<Integer> codes) {
        return codes.hasNext() ? codes.next() : 0;
    }

    /** A background is only a tint, on which the theme's colours stay readable. */
    String css() {
        return (colour.isEmpty() ? "" : "color:" + colour + ";")
                + (background.isEmpty() ? "" : "background:color-mix(in srgb," + background + " 25%,transparent);")
                + ((flags & BOLD) == 0 ? "" : "font-weight:700;")
                + ((flags & FAINT) == 0 ? "" : "opacity:.7;")
                + ((flags & ITALIC) == 0 ? "" : "font-style:italic;")
                + ((flags & UNDERLINED) == 0 ? "" : "text-decoration:underline;");
    }
}
