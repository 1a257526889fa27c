package ocbridge.console.terminal;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.workspace.Confinement;
import ocbridge.console.Refusal;
import ocbridge.console.access.Login;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The open terminals: one for each signed-in browser, conversation and project. */
public final class Terminals implements AutoCloseable {
    static final int MAX_OPEN = 8;

    private static final Logger LOG = LoggerFactory.getLogger(Terminals.class);
    private static final Duration LOGIN_CHECK_INTERVAL = Duration.ofMinutes(1);

    record Key(Login login, ConversationId conversation, Path directory) {}

    private record Entry(String id, Key key, Terminal terminal) {}

    private final Confinement confinement;
    private final Predicate<Login> isSignedIn;
    private final Scheduler scheduler;
    private final List<Entry> entries = new ArrayList<>();
    private boolean closed;

    public Terminals(Confinement confinement, Predicate<Login> isSignedIn, Scheduler scheduler) {
        this.confinement = confinement;
        this.isSignedIn = isSignedIn;
        this.scheduler = scheduler;
    }

    /** Returns the id of that terminal, which is started unless it runs. */
    synchronized String open(Key key, WindowSize size) throws IOException {
        // Checked under the lock, so that a sign-out cannot miss a shell that is starting.
        if (closed || !isSignedIn.test(key.login())) {
            throw new Refusal(401, "Sign in again.", "Reconnectez-vous.");
        }
        entries.removeIf(entry -> entry.terminal().hasEnded());
        for (Entry entry : entries) {
            if (entry.key().equals(key)) {
                return entry.id();
            }
        }
        if (entries.size() >= MAX_OPEN) {
            endLongestUnwatched();
        }
        Terminal terminal = new Terminal(new Shell(confinement, key.directory(), size));
        Entry entry = new Entry(UUID.randomUUID().toString(), key, terminal);
        entries.add(entry);
        terminal.start();
        watchLogin(entry.id(), key.login());
        LOG.info("Opened a terminal for conversation {}", key.conversation());
        return entry.id();
    }

    synchronized Optional<Terminal> find(Login login, String id) {
        return entries.stream()
                .filter(entry -> entry.id().equals(id) && entry.key().login().equals(login))
                .map(Entry::terminal)
                .findFirst();
    }

    public void endAllOf(Login login) {
        end(entry -> entry.key().login().equals(login));
    }

    @Override
    public synchronized void close() {
        closed = true;
        end(entry -> true);
    }

    private void endLongestUnwatched() {
        Entry oldest = entries.stream()
                .filter(entry -> !entry.terminal().unwatchedFor().isZero())
                .max(Comparator.comparing(entry -> entry.terminal().unwatchedFor()))
                .orElseThrow(() -> new Refusal(
                        409,
                        "%d terminals are open. End one, or close its page.".formatted(MAX_OPEN),
                        "%d terminaux sont ouverts. Quittez-en un, ou fermez sa page.".formatted(MAX_OPEN)));
        LOG.info(
                "Ending the terminal of conversation {} to make room",
                oldest.key().conversation());
        end(oldest::equals);
    }

    /** A login that expires is not announced. */
    private void watchLogin(String id, Login login) {
        scheduler.after(LOGIN_CHECK_INTERVAL, () -> {
            if (find(login, id).filter(terminal -> !terminal.hasEnded()).isPresent()) {
                watchLogin(id, login);
                if (!isSignedIn.test(login)) {
                    endAllOf(login);
                }
            }
        });
    }

    private synchronized void end(Predicate<Entry> chosen) {
        entries.stream().filter(chosen).forEach(entry -> entry.terminal().end());
        entries.removeIf(chosen);
    }
}
