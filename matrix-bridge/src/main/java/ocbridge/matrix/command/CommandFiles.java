package ocbridge.matrix.command;

import java.util.Optional;
import ocbridge.matrix.messenger.Place;

/** What commands do with the files that users send. */
public interface CommandFiles {
    /** Saves the message's files, and returns its arguments with their paths. Empty if it was refused with a notice. */
    Optional<String> withSavedFiles(Invocation call);

    /** For the transaction in which they are used, so that no later prompt gets them too. */
    void take(Invocation call);

    /** Drops the files that wait, and returns how many prompts they would have made. */
    int dropWaiting(Place place);
}
