package ocbridge.matrix.command;

import java.util.Arrays;

/** Tells a mistyped word from a different one. */
final class NearMiss {
    private NearMiss() {}

    /** Whether they differ by at most one letter that is added, dropped, changed, or swapped with the next. */
    static boolean of(String typed, String word) {
        int at = Arrays.mismatch(typed.toCharArray(), word.toCharArray());
        if (at < 0) {
            return true;
        }

        String ours = word.substring(at);
        String theirs = typed.substring(at);
        return tail(theirs).equals(ours)
                || theirs.equals(tail(ours))
                || tail(theirs).equals(tail(ours))
                || (ours.length() > 1 && theirs.equals(ours.substring(1, 2) + ours.charAt(0) + ours.substring(2)));
    }

    private static String tail(String text) {
        return text.isEmpty() ? "" : text.substring(1);
    }
}
