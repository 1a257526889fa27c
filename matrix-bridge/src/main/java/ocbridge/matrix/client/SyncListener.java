package ocbridge.matrix.client;

import java.util.Optional;

public interface SyncListener {
    /**
     * The position of the last batch that was stored. A client whose own store is new reads on from there, so that a
     * fresh login drops no message. With none, history is skipped.
     */
    Optional<String> position();

    /** Must store the batch before returning. If it throws, the same events come again. */
    void store(SyncBatch batch);
}
