package ocbridge.common.workspace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Prepares a command that works in a project: in the sandbox if there is one, and with none of the daemon's secrets. */
public interface Confinement {
    /** @param environment all that the command inherits, to which the caller may add */
    record Command(List<String> words, Path directory, Map<String, String> environment) {}

    /** A sandbox dies with the thread that starts it, so that thread must last as long as the command. */
    Command confine(List<String> words, Path directory) throws IOException;
}
