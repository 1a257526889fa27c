package ocbridge.common.action;

import ocbridge.common.phrase.ByteSize;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;

/** An {@link IncomingFile} that cannot reach the agent. */
public final class FileNotTaken extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Phrase reason;
    private final String name;
    private final int maxBytes;

    FileNotTaken(Phrase reason, String name, int maxBytes) {
        super(reason.name(), null, false, false);
        this.reason = reason;
        this.name = name;
        this.maxBytes = maxBytes;
    }

    /** A sentence that names the file and the cause. */
    public String in(Language language) {
        return reason.in(language, name, ByteSize.of(maxBytes, language));
    }
}
