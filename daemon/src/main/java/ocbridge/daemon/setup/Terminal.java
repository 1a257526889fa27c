package ocbridge.daemon.setup;

import static java.util.Objects.requireNonNullElse;

import java.io.Console;
import java.util.Optional;
import java.util.function.Supplier;
import ocbridge.common.settings.SetupException;

/** Questions to a person. An empty answer, or Ctrl+D, is {@link Declined}. */
final class Terminal {
    static final class Declined extends Exception {
        private static final long serialVersionUID = 1L;
    }

    interface Check<T> {
        /** @throws SetupException with why the answer will not do */
        T accept(String answer) throws Declined;
    }

    private final Console console;

    private Terminal(Console console) {
        this.console = console;
    }

    @SuppressWarnings("SystemConsoleNull") // It is null on Java 17.
    static Optional<Terminal> find() {
        return Optional.ofNullable(System.console())
                .filter(Terminal::isTerminal)
                .map(Terminal::new);
    }

    /** Java 22 to 24 give a console to pipes too, and have this method to tell. */
    private static boolean isTerminal(Console console) {
        try {
            return (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException olderJava) {
            return true;
        }
    }

    void say(String line) {
        console.printf("%s%n", line);
    }

    boolean confirm(String question) {
        String answer = console.readLine("%s [y/N] ", question);
        return answer != null && answer.strip().matches("(?i)y(es)?");
    }

    <T> T ask(String question, Check<T> check) throws Declined {
        return repeat(
                () -> requireNonNullElse(console.readLine("%s: ", question), "").strip(), check);
    }

    <T> T askSecret(String question, Check<T> check) throws Declined {
        return repeat(() -> new String(requireNonNullElse(console.readPassword("%s: ", question), new char[0])), check);
    }

    private <T> T repeat(Supplier<String> read, Check<T> check) throws Declined {
        for (String answer = read.get(); !answer.isEmpty(); answer = read.get()) {
            try {
                return check.accept(answer);
            } catch (SetupException e) {
                say("  " + e.getMessage());
            }
        }
        throw new Declined();
    }
}
