package ocbridge.common.agent;

/** OpenCode's patterns: {@code *} is any text, {@code ?} any character, and {@code "git *"} also matches "git". */
public final class Wildcard {
    private Wildcard() {}

    public static boolean matches(String pattern, String text) {
        return matchesWhole(pattern, text)
                || (pattern.endsWith(" *") && matchesWhole(pattern.substring(0, pattern.length() - 2), text));
    }

    // Not a regular expression: the model writes the text, and could make one backtrack for ever.
    private static boolean matchesWhole(String pattern, String text) {
        int inPattern = 0;
        int inText = 0;
        int lastStar = -1;
        int starEnd = 0;
        while (inText < text.length()) {
            boolean more = inPattern < pattern.length();
            if (more && pattern.charAt(inPattern) == '*') {
                lastStar = inPattern++;
                starEnd = inText;
            } else if (more && (pattern.charAt(inPattern) == '?' || pattern.charAt(inPattern) == text.charAt(inText))) {
                inPattern++;
                inText++;
            } else if (lastStar >= 0) {
                inPattern = lastStar + 1;
                inText = ++starEnd;
            } else {
                return false;
            }
        }
        return pattern.substring(inPattern).chars().allMatch(c -> c == '*');
    }
}
