package ocbridge.common.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A model's text, parted from the reasoning that some models write into it between tags. A tag in code, or one that a
 * sentence speaks of, is part of the answer.
 */
public record InlineReasoning(String answer, String reasoning) {
    private static final String NAME = "(?i:think|thinking|thought|reasoning)";
    private static final Pattern TOKEN = Pattern.compile("(?m)^[ \\t>*+.)\\d-]*+(?<fence>`{3,}+(?![^`\\n]*+`)|~{3,}+)"
            + "|(?<!`)(?<ticks>`{1,3}+)(?!`)[^\\n]{1,500}?(?<!`)\\k<ticks>(?!`)"
            + "|(?:^ {0,3}|(?<=[.!?]) ?|\\G(?<=>) ?)<(?<opens>" + NAME + ")>"
            + "|(?<closes></think>)(?=[ \\t]*+$)");
    private static final Pattern ANY_OPENING = Pattern.compile("<" + NAME + ">");
    private static final Pattern ELLIPSIS = Pattern.compile(" ?(?:…|\\.\\.\\.) ?");
    private static final Pattern SENTENCE_GOES_ON = Pattern.compile(" \\p{Ll}");
    private static final Pattern TAG_BEGUN = Pattern.compile("\\s*+<[a-z]{0,9}");

    public static InlineReasoning split(String text) {
        return new Splitter(text, false).split();
    }

    /** The answer in a text that is still being written, where a tag that is open will yet be closed. */
    public static String answerSoFar(String text) {
        return TAG_BEGUN.matcher(text).matches()
                ? ""
                : new Splitter(text, true).split().answer();
    }

    private static final class Splitter {
        private final String text;
        private final boolean streaming;
        private final StringBuilder answer = new StringBuilder();
        private final List<String> thoughts = new ArrayList<>();
        private final List<String> neverClosed = new ArrayList<>();
        private final int firstWord;
        private final int firstOpening;

        /** Where the text that is neither in the answer nor in a thought begins. */
        private int taken;

        Splitter(String text, boolean streaming) {
            this.text = text;
            this.streaming = streaming;
            firstWord = text.length() - text.stripLeading().length();
            Matcher opening = ANY_OPENING.matcher(text);
            firstOpening = opening.find() ? opening.start() : text.length();
        }

        InlineReasoning split() {
            Matcher token = TOKEN.matcher(text);
            int at = 0;
            while (token.find(at)) {
                at = token.end();
                if (token.group("fence") != null) {
                    at = endOfCode(token.group("fence"), at);
                } else if (token.group("opens") != null) {
                    at = afterOpening(token.group("opens"), token.start("opens") - 1, at);
                } else if (token.group("closes") != null && closesUnopened(token.start())) {
                    take(0, 0, token.start(), at);
                }
            }
            return thoughts.isEmpty()
                    ? new InlineReasoning(text, "")
                    : new InlineReasoning(
                            (answer + text.substring(taken)).strip(),
                            String.join("\n\n", thoughts).strip());
        }

        private int endOfCode(String fence, int from) {
            Matcher closing = Pattern.compile(
                            "(?m)^[ \\t>]*+" + fence.charAt(0) + "{" + fence.length() + ",}+[ \\t]*+$")
                    .matcher(text);
            return closing.find(from) ? closing.end() : text.length();
        }

        /** Some servers put the opening tag in the prompt, so that only the closing one comes, on a line of its own. */
        private boolean closesUnopened(int tag) {
            return thoughts.isEmpty() && tag < firstOpening && (tag == 0 || text.charAt(tag - 1) == '\n');
        }

        /** Returns where to read on. */
        private int afterOpening(String name, int tag, int body) {
            boolean leads = tag == firstWord;
            // Further down, the other names are more likely an example of XML.
            if (!leads && !name.startsWith("think")) {
                return body;
            }
            String closing = "</" + name + ">";
            int end = neverClosed.contains(closing) ? -1 : indexOutsideCode(closing, body);
            if (end >= 0) {
                if (!isMention(text.substring(body, end), end + closing.length())) {
                    take(tag, body, end, end + closing.length());
                }
                return end + closing.length();
            }
            if (!neverClosed.contains(closing)) {
                neverClosed.add(closing);
            }
            if (!text.startsWith(" ", body) && (leads || streaming)) {
                take(tag, body, text.length(), text.length());
                return text.length();
            }
            return body;
        }

        private int indexOutsideCode(String tag, int from) {
            int at = text.indexOf(tag, from);
            while (at >= 0 && text.charAt(at - 1) == '`' && text.startsWith("`", at + tag.length())) {
                at = text.indexOf(tag, at + 1);
            }
            return at;
        }

        /** As in a sentence that says that one tag opens and the other closes. */
        private boolean isMention(String body, int after) {
            return ELLIPSIS.matcher(body).matches()
                    || (body.endsWith(" ")
                            && SENTENCE_GOES_ON.matcher(body).lookingAt()
                            && (text.startsWith(".", after)
                                    || SENTENCE_GOES_ON
                                            .matcher(text)
                                            .region(after, text.length())
                                            .lookingAt()));
        }

        private void take(int start, int bodyStart, int bodyEnd, int end) {
            answer.append(text, taken, start);
            thoughts.add(text.substring(bodyStart, bodyEnd).strip());
            taken = end;
        }
    }
}
