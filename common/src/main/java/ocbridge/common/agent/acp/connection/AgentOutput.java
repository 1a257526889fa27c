package ocbridge.common.agent.acp.connection;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.regex.Pattern;
import ocbridge.common.failure.Redaction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What an agent prints beside the protocol. It is logged, and its end is kept to explain a failure. */
final class AgentOutput {
    private static final Logger LOG = LoggerFactory.getLogger(AgentOutput.class);
    private static final int KEPT_LINES = 20;
    private static final int MAX_WARNINGS = 20;
    private static final int QUOTED_CHARS = 160;
    private static final Pattern TERMINAL_CODES = Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]");

    /** Node follows a crash's cause with its stack, the error's fields and its own version. */
    private static final Pattern UNINFORMATIVE =
            Pattern.compile("\\s+at .*|Node\\.js v\\S+|  [a-z]\\w*: .*|[^\\p{L}]*");

    private final String name;
    private final Set<String> secrets;
    private final Deque<String> errors = new ArrayDeque<>();
    private String lastNoise = "";
    private long noiseLines;

    AgentOutput(String name, Set<String> secrets) {
        this.name = name;
        this.secrets = secrets;
    }

    synchronized void addStderr(String line) {
        String shown = redact(line);
        LOG.debug("Backend {} printed: {}", name, shown);
        if (!shown.isEmpty() && !UNINFORMATIVE.matcher(line).matches()) {
            errors.addLast(shown);
            if (errors.size() > KEPT_LINES) {
                errors.removeFirst();
            }
        }
    }

    /** A line on stdout that is no message. */
    synchronized void addNoise(String line) {
        lastNoise = redact(line);
        if (++noiseLines <= MAX_WARNINGS) {
            LOG.warn("Backend {} printed a line that is not ACP, which is ignored: {}", name, lastNoise);
        }
    }

    /** As many of the last lines of stderr as fit in a sentence, after the last noise if that is wanted. */
    synchronized String quote(boolean withNoise) {
        String noise = withNoise ? lastNoise : "";
        Deque<String> quoted = new ArrayDeque<>();
        int length = noise.length();
        for (String line : (Iterable<String>) errors::descendingIterator) {
            length += line.length() + 3;
            if (length > QUOTED_CHARS && !quoted.isEmpty()) {
                break;
            }
            quoted.addFirst(line);
        }
        if (!noise.isEmpty()) {
            quoted.addFirst(noise);
        }
        return String.join(" | ", quoted);
    }

    synchronized void logEnd(ConnectionEnd end) {
        LOG.warn("Backend {} ended: {}", name, end.describe());
        errors.forEach(line -> LOG.info("Backend {} had printed: {}", name, line));
    }

    String redact(String text) {
        String plain = TERMINAL_CODES.matcher(text).replaceAll("");
        for (String secret : secrets) {
            plain = plain.replace(secret, Redaction.HIDDEN);
        }
        return Redaction.shortReason(plain);
    }
}
