package ocbridge.common.action;

import java.util.List;
import java.util.stream.Collectors;

/** The end of a prompt that tells the agent where its files are. */
public final class SavedFilesNote {
    private static final String OPENING = "\n\nFiles sent with this message, saved in the project:";

    private SavedFilesNote() {}

    public static String add(String prompt, List<String> paths) {
        return paths.isEmpty()
                ? prompt
                : prompt + OPENING + paths.stream().map(path -> "\n- " + path).collect(Collectors.joining());
    }

    /** An edit carries only the new words, so the note is taken over from the old prompt. */
    public static String keep(String oldPrompt, String words) {
        return words + oldPrompt.substring(start(oldPrompt));
    }

    private static int start(String prompt) {
        int start = prompt.lastIndexOf(OPENING);
        return start < 0 ? prompt.length() : start;
    }
}
