package ocbridge.console;

import java.util.List;

/** The status of the modules that the console cannot import. The daemon supplies it. */
public interface DaemonStatus {
    ComponentHealth events();

    ComponentHealth matrix();

    int outboxDepth();

    /** The name and id of each room in which the bot may not speak. */
    List<String> mutedRooms();
}
