package ocbridge.console.page;

import java.util.StringJoiner;
import ocbridge.common.action.SessionTable;
import ocbridge.console.Words;

/** One page of the session table, with the search that found it. */
public record Listing(String search, SessionTable.Page page) {
    public String query(int toPage) {
        return "?search=" + Formats.encode(search) + "&page=" + toPage;
    }

    /** Empty while all is idle. */
    public String counts(Words words) {
        StringJoiner counts = new StringJoiner(", ");
        if (page.waiting() > 0) {
            counts.add(words.say("%d waiting", "%d en attente", page.waiting()));
        }
        if (page.running() > 0) {
            counts.add(words.say("%d running", "%d en cours", page.running()));
        }
        return counts.toString();
    }

    public String title(Words words) {
        String counts = counts(words);
        return counts.isEmpty() ? "Sessions" : "(" + counts + ") Sessions";
    }
}
