package ocbridge.console.terminal;

/** The page that shows a terminal. No method blocks. */
interface Viewer {
    /** Why a page is let go, with the socket's close code. {@code terminal/connection.ts} has the same list. */
    enum Dismissal {
        ENDED(4000),
        SHOWN_ELSEWHERE(4001),
        TOO_MUCH_INPUT(4002),
        NOT_SIGNED_IN(4003),
        STALLED(4004);

        final int code;

        Dismissal(int code) {
            this.code = code;
        }
    }

    void show(byte[] output);

    /** What was shown so far is a replay: its queries to the terminal have already been answered. */
    void endReplay();

    void dismiss(Dismissal reason);
}
