package ocbridge.console.terminal;

/** The latest output, in a ring. A position counts bytes from the shell's start. */
final class Scrollback {
    private final byte[] ring;
    private long end;

    Scrollback(int capacity) {
        ring = new byte[capacity];
    }

    void append(byte[] output, int length) {
        for (int i = 0; i < length; i++) {
            ring[(int) (end++ % ring.length)] = output[i];
        }
    }

    long start() {
        return Math.max(0, end - ring.length);
    }

    long end() {
        return end;
    }

    /** Both positions lie between {@link #start} and {@link #end}. */
    byte[] between(long from, long to) {
        byte[] output = new byte[(int) (to - from)];
        for (int i = 0; i < output.length; i++) {
            output[i] = ring[(int) ((from + i) % ring.length)];
        }
        return output;
    }
}
