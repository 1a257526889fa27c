package ocbridge.common.agent.acp.connection;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import ocbridge.common.agent.acp.connection.LineReader.Line;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of an agent. However it ends, the agent's processes end with it. Safe for any thread. */
public final class AcpConnection implements AutoCloseable {
    /** @param writeTimeout how long the agent may leave its input unread */
    public record Limits(int lineBytes, Duration writeTimeout) {
        public static final Limits DEFAULT = new Limits(32 * 1024 * 1024, Duration.ofMinutes(1));
    }

    private static final Logger LOG = LoggerFactory.getLogger(AcpConnection.class);
    private static final int STDERR_LINE_BYTES = 4096;

    /** A dying process closes its pipes and exits at nearly the same time, in either order. */
    private static final Duration EXIT_GRACE = Duration.ofSeconds(5);

    private final String name;
    private final AgentProcess process;
    private final Limits limits;
    private final AgentOutput output;
    private final LineWriter writer;
    private final JsonRpc rpc;
    private final CountDownLatch exited = new CountDownLatch(1);
    private final AtomicReference<@Nullable ConnectionEnd> end = new AtomicReference<>();
    private volatile boolean isInitialized;

    private AcpConnection(String name, AgentProcess process, ConnectionListener listener, Limits limits) {
        this.name = name;
        this.process = process;
        this.limits = limits;
        output = new AgentOutput(name, process.secrets());
        writer = new LineWriter(
                process.stdin(),
                limits.writeTimeout(),
                () -> kill(new ConnectionEnd.Broken("the agent stopped reading its input")),
                () -> killUnlessExiting("the agent closed its input"));
        rpc = new JsonRpc(writer::add, listener, output);
    }

    /**
     * Launches the agent. Call {@link #initialize} next.
     *
     * @param name the backend's, for logs
     * @throws RpcException.Ended if it cannot be launched, in which case the listener hears nothing
     */
    public static AcpConnection open(String name, AgentLauncher launcher, ConnectionListener listener) {
        return open(name, launcher, listener, Limits.DEFAULT);
    }

    public static AcpConnection open(String name, AgentLauncher launcher, ConnectionListener listener, Limits limits) {
        try {
            AcpConnection connection = new AcpConnection(name, launcher.launch(), listener, limits);
            connection.startThread("exit", connection::supervise);
            return connection;
        } catch (IOException e) {
            throw new RpcException.Ended(
                    new ConnectionEnd.NotLaunched(Objects.requireNonNullElse(e.getMessage(), e.toString())));
        }
    }

    /**
     * Sends ACP's first request and waits for its result.
     *
     * @throws RpcException if that fails, in which case the agent is killed
     */
    public JsonNode initialize(JsonNode params, Duration timeout) {
        try {
            JsonNode result = call("initialize", params, timeout);
            isInitialized = true;
            return result;
        } catch (RpcException.TimedOut e) {
            ConnectionEnd reason = new ConnectionEnd.StartTimedOut(timeout, output.quote(true));
            kill(reason);
            throw new RpcException.Ended(reason);
        } catch (RpcException.Refused e) {
            kill(new ConnectionEnd.Broken("the agent refused to start: " + e.getMessage()));
            throw e;
        }
    }

    /**
     * Never blocks, and sets no time limit. The result completes after the listener has heard all that the agent sent
     * before it, or fails with an {@link RpcException}.
     */
    public CompletableFuture<JsonNode> request(String method, JsonNode params) {
        return rpc.request(method, params);
    }

    /** @throws RpcException unless a result comes in time */
    public JsonNode call(String method, JsonNode params, Duration timeout) {
        CompletableFuture<JsonNode> result = request(method, params);
        try {
            return result.get(timeout.toMillis(), MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RpcException cause ? cause : new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw new RpcException.TimedOut(method, timeout);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RpcException.TimedOut(method, timeout);
        } finally {
            result.cancel(false);
        }
    }

    /** Never blocks. It is dropped if the connection has ended. */
    public void sendNotification(String method, JsonNode params) {
        rpc.sendNotification(method, params);
    }

    public boolean isOpen() {
        return end.get() == null && exited.getCount() > 0;
    }

    /** Returns once the agent's processes are gone. The listener hears of it soon after, on another thread. */
    @Override
    public void close() {
        kill(new ConnectionEnd.Closed());
    }

    private void supervise() {
        Thread writing = startThread("stdin", writer);
        Thread reading = startThread("stdout", this::readMessages);
        Thread logging = startThread("stderr", this::readErrors);
        ConnectionEnd reason = new ConnectionEnd.Closed();
        try {
            int code = process.waitFor();
            exited.countDown();
            // Its children would go on with the turn, and hold the pipes open.
            process.kill();
            reading.join(EXIT_GRACE.toMillis());
            logging.join(EXIT_GRACE.toMillis());
            reason = new ConnectionEnd.Exited(code, output.quote(!isInitialized));
        } catch (InterruptedException e) {
            process.kill();
        }
        writing.interrupt();
        reason = Objects.requireNonNullElse(end.compareAndExchange(null, reason), reason);
        if (!(reason instanceof ConnectionEnd.Closed)) {
            output.logEnd(reason);
        }
        rpc.end(reason);
    }

    private void readMessages() {
        try (InputStream stdout = process.stdout()) {
            LineReader lines = new LineReader(stdout, limits.lineBytes());
            for (Line line = lines.read(); line != null; line = lines.read()) {
                if (line.isCut()) {
                    // It may have been a response or a request, for which one side would wait for ever.
                    kill(new ConnectionEnd.Broken(
                            "the agent sent a message of more than %d MB".formatted(limits.lineBytes() >> 20)));
                    return;
                }
                rpc.receive(line.text());
            }
        } catch (IOException e) {
            LOG.debug("Cannot read from backend {}", name, e);
        } finally {
            killUnlessExiting("the agent closed its output");
        }
    }

    private void readErrors() {
        try (InputStream stderr = process.stderr()) {
            LineReader lines = new LineReader(stderr, STDERR_LINE_BYTES);
            for (Line line = lines.read(); line != null; line = lines.read()) {
                output.addStderr(line.text());
            }
        } catch (IOException e) {
            LOG.debug("Cannot read the errors of backend {}", name, e);
        }
    }

    private void killUnlessExiting(String reason) {
        try {
            if (!exited.await(EXIT_GRACE.toMillis(), MILLISECONDS)) {
                kill(new ConnectionEnd.Broken(reason));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void kill(ConnectionEnd reason) {
        end.compareAndSet(null, reason);
        process.kill();
    }

    private Thread startThread(String role, Runnable work) {
        Thread thread = new Thread(work, "acp-" + name + "-" + role);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
