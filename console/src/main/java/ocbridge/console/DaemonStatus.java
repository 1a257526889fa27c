package ocbridge.console;

import java.nio.file.Path;
import java.util.List;

/** What the console shows of the parts that it may not depend on. */
public interface DaemonStatus {
    ComponentHealth events();

    ComponentHealth matrix();

    int outboxDepth();

    /** The name and id of each room in which the bot may not speak. */
    List<String> mutedRooms();

    /** Never shown, even inside a project. */
    List<Path> secretFiles();
}
