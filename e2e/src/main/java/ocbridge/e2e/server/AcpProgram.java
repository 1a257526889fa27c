package ocbridge.e2e.server;

import java.util.Locale;

/** The ACP agents that {@code scripts/install-tools} installs; the last two only with {@code --full}. */
public enum AcpProgram {
    CLAUDE,
    QWEN,
    OPENCODE,
    GEMINI,
    CODEX;

    /** The name of its backend. The plain {@code opencode} is taken by the server. */
    public String backend() {
        return this == OPENCODE ? "ocacp" : name().toLowerCase(Locale.ROOT);
    }
}
