package ocbridge.e2e.chaos;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import ocbridge.e2e.rig.Background;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.server.Synapse;
import org.jspecify.annotations.Nullable;

/** Carries the daemon's connections to the homeserver, and can lose the response to a message that was sent. */
final class Relay implements AutoCloseable {
    private static final Pattern SEND = Pattern.compile("^PUT /_matrix/client/\\S+/send/");
    private static final int BACKLOG = 64;

    private final ServerSocket server =
            Unchecked.get(() -> new ServerSocket(Ports.free(), BACKLOG, InetAddress.getLoopbackAddress()));
    private final int homeserverPort;
    private final AtomicReference<@Nullable Trap> trap = new AtomicReference<>();

    private record Trap(AtomicBoolean sprung, CountDownLatch released) {}

    private Relay(int homeserverPort) {
        this.homeserverPort = homeserverPort;
    }

    static Relay to(Synapse synapse) {
        Relay relay = new Relay(URI.create(synapse.url()).getPort());
        Background.serve(relay::accept);
        return relay;
    }

    String url() {
        return Ports.url(server.getLocalPort());
    }

    /**
     * Holds back the response to the next send, runs the action, then cuts that connection. If the wait gives up,
     * it runs the action all the same and returns false.
     */
    boolean loseNextResponse(Predicate<BooleanSupplier> await, Runnable action) {
        Trap set = new Trap(new AtomicBoolean(), new CountDownLatch(1));
        trap.set(set);
        try {
            boolean sprung = await.test(set.sprung()::get);
            action.run();
            return sprung;
        } finally {
            trap.set(null);
            set.released().countDown();
        }
    }

    private void accept() throws IOException {
        while (!server.isClosed()) {
            Socket daemon = server.accept();
            Background.serve(() -> carry(daemon));
        }
    }

    private void carry(Socket daemon) throws IOException, InterruptedException {
        try (daemon;
                Socket homeserver = new Socket(InetAddress.getLoopbackAddress(), homeserverPort)) {
            daemon.setTcpNoDelay(true);
            homeserver.setTcpNoDelay(true);
            AtomicBoolean sending = new AtomicBoolean();
            Background.serve(() -> carryRequests(daemon, homeserver, sending));
            byte[] buffer = new byte[16_384];
            InputStream responses = homeserver.getInputStream();
            for (int length = responses.read(buffer); length >= 0; length = responses.read(buffer)) {
                Trap set = sending.getAndSet(false) ? trap.getAndSet(null) : null;
                if (set != null) {
                    set.sprung().set(true);
                    set.released().await();
                    return;
                }
                daemon.getOutputStream().write(buffer, 0, length);
            }
        }
    }

    private static void carryRequests(Socket daemon, Socket homeserver, AtomicBoolean sending) throws IOException {
        try (homeserver) {
            byte[] buffer = new byte[16_384];
            InputStream requests = daemon.getInputStream();
            for (int length = requests.read(buffer); length >= 0; length = requests.read(buffer)) {
                if (SEND.matcher(new String(buffer, 0, length, StandardCharsets.ISO_8859_1))
                        .find()) {
                    sending.set(true);
                }
                homeserver.getOutputStream().write(buffer, 0, length);
            }
        }
    }

    @Override
    public void close() {
        Unchecked.run(server::close);
    }
}
