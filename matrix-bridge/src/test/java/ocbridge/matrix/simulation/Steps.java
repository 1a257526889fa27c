package ocbridge.matrix.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Numbers the moments at which the daemon can be killed, and kills it at the chosen ones. */
final class Steps {
    /** An error, so that nothing in the daemon handles it. */
    static final class Crash extends Error {
        private static final long serialVersionUID = 1L;

        Crash() {
            super("killed", null, false, false);
        }
    }

    private final VirtualTime time;
    private final Set<Integer> fatal;
    private final List<String> trace = new ArrayList<>();
    private int taken;
    private int crashes;
    private boolean dead;

    Steps(VirtualTime time, Set<Integer> fatal) {
        this.time = time;
        this.fatal = fatal;
    }

    /** Once dead, the daemon's {@code finally} blocks can change nothing. */
    void take(String name) {
        if (!dead) {
            note("step " + ++taken + ": " + name);
            dead = fatal.contains(taken);
        }
        if (dead) {
            throw new Crash();
        }
    }

    <T> T around(String name, Supplier<T> effect) {
        take("before " + name);
        T result = effect.get();
        take("after " + name);
        return result;
    }

    void recover() {
        note("CRASH");
        crashes++;
        dead = false;
    }

    void note(String event) {
        trace.add(time.now() + " " + event);
    }

    int taken() {
        return taken;
    }

    int crashes() {
        return crashes;
    }

    String trace() {
        return String.join("\n", trace);
    }
}
