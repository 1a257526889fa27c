package ocbridge.e2e.rig;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Free loopback ports. They lie below the ephemeral range, so that no outgoing connection takes the port of a server
 * while it restarts.
 */
public final class Ports {
    private static final int COUNT = 4000;
    /** Three JVMs run tests side by side, and a server's port is free while it restarts, so each has a range of its own. */
    private static final int FIRST = 20_000 + COUNT * (Integer.getInteger("ocbridge.fork", 1) % 3);

    private static int cursor = ThreadLocalRandom.current().nextInt(COUNT);

    private Ports() {}

    public static synchronized int free() {
        for (int tried = 0; tried < COUNT; tried++) {
            int port = FIRST + cursor++ % COUNT;
            if (isFree(port)) {
                return port;
            }
        }
        throw new IllegalStateException("No free port on loopback");
    }

    public static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    public static String url(int port) {
        return "http://127.0.0.1:" + port;
    }
}
