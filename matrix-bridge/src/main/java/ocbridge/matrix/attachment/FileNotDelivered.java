package ocbridge.matrix.attachment;

/** Its message gives the cause as a sentence in the room's language. */
public final class FileNotDelivered extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String key;

    FileNotDelivered(SentFile file, String sentence) {
        super(sentence, null, false, false);
        key = file.key();
    }

    public boolean concerns(SentFile file) {
        return file.key().equals(key);
    }
}
