package ocbridge.matrix.attachment;

/** A file that cannot reach the agent. */
public final class FileNotDelivered extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String key;
    private final String sentence;

    FileNotDelivered(SentFile file, String sentence) {
        super(sentence, null, false, false);
        key = file.key();
        this.sentence = sentence;
    }

    /** The cause, in the room's language. */
    public String sentence() {
        return sentence;
    }

    public boolean concerns(SentFile file) {
        return file.key().equals(key);
    }
}
