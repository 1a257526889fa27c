package ocbridge.proxy.screen;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class Latin1 {
    private static final Map<Pattern, String> LOOK_ALIKES = Stream.of(
                    Map.entry("œ", "oe"),
                    Map.entry("Œ", "OE"),
                    Map.entry("€", "EUR"),
                    Map.entry("ł", "l"),
                    Map.entry("Ł", "L"),
                    Map.entry("[‘’‚‛′ʼ]", "'"),
                    Map.entry("[“”„‟″]", "\""),
                    Map.entry("‹", "<"),
                    Map.entry("›", ">"),
                    Map.entry("[\\p{Pd}−─━═]", "-"),
                    Map.entry("[│┃║]", "|"),
                    Map.entry("[\\u2500-\\u257F]", "+"),
                    Map.entry("[•◦▪●‣]", "*"),
                    Map.entry("[→⇒➜]", "->"),
                    Map.entry("[←⇐]", "<-"),
                    Map.entry("☐", "[ ]"),
                    Map.entry("☑", "[x]"),
                    Map.entry("≤", "<="),
                    Map.entry("≥", ">="),
                    Map.entry("≠", "!="),
                    Map.entry("≈", "~"),
                    Map.entry("⁄", "/"),
                    Map.entry("[\\u2007\\u2009\\u202F]", "\u00A0"),
                    Map.entry("[\\u2028\\u2029]", "\n"),
                    Map.entry("\t", "  "))
            .collect(Collectors.toMap(
                    entry -> Pattern.compile(entry.getKey()), Map.Entry::getValue, (a, b) -> a, LinkedHashMap::new));

    /** Controls, accents that have no letter here, and emoji. */
    private static final Pattern DROPPED = Pattern.compile("[\\p{C}\\p{M}\\p{So}\\p{Sk}]");

    /** Normalising a run of accents takes quadratic time. No script needs more than these. */
    private static final Pattern PILED_ACCENTS = Pattern.compile("(\\p{M}{30})\\p{M}++");

    private Latin1() {}

    static String fold(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        Map<Integer, String> known = new HashMap<>();
        String bounded = PILED_ACCENTS.matcher(text).replaceAll("$1");
        Normalizer.normalize(bounded, Normalizer.Form.NFC).codePoints().forEach(character -> {
            if (isShown(character)) {
                folded.append((char) character);
            } else {
                folded.append(known.computeIfAbsent(character, Latin1::replacement));
            }
        });
        return folded.toString();
    }

    private static boolean isShown(int character) {
        return character == '\n' || (character >= ' ' && character <= '~') || (character >= 0xA0 && character <= 0xFF);
    }

    private static String replacement(int codePoint) {
        String character = Character.toString(codePoint);
        for (Map.Entry<Pattern, String> lookAlike : LOOK_ALIKES.entrySet()) {
            if (lookAlike.getKey().matcher(character).matches()) {
                return lookAlike.getValue();
            }
        }
        String bare = DROPPED.matcher(Normalizer.normalize(character, Normalizer.Form.NFKD))
                .replaceAll("");
        return bare.chars().allMatch(Latin1::isShown) ? bare : "?";
    }
}
