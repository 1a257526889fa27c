package ocbridge.console.terminal;

/** A terminal's size in characters, brought within what a screen can show. */
record WindowSize(int columns, int rows) {
    private static final int MIN = 2;
    private static final int MAX = 1000;

    WindowSize {
        columns = Math.max(MIN, Math.min(MAX, columns));
        rows = Math.max(MIN, Math.min(MAX, rows));
    }
}
