package ocbridge.console;

import java.nio.file.Path;
import java.util.List;

/** What the console shows of the parts that it may not depend on. */
public interface Surroundings {
    Vital events();

    Vital matrix();

    int outboxDepth();

    /** Never shown, even inside a project. */
    List<Path> secretFiles();
}
