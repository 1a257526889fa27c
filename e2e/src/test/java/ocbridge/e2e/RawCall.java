package ocbridge.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.rig.Wait;

/** A connection to a test's own server, for requests that no HTTP client would send. */
record RawCall(Socket socket) implements AutoCloseable {
    static RawCall to(String url) {
        return Unchecked.get(() -> {
            Socket socket =
                    new Socket(InetAddress.getLoopbackAddress(), URI.create(url).getPort());
            socket.setSoTimeout((int) Wait.PATIENCE.toMillis());
            return new RawCall(socket);
        });
    }

    RawCall send(String bytes) {
        try {
            socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
        } catch (IOException refusedEarly) {
            // A server may hang up on a body that it has refused. Its status is still there to read.
        }
        return this;
    }

    int status() {
        String line = Unchecked.get(
                () -> new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1)).readLine());
        return Integer.parseInt(line.substring("HTTP/1.1 ".length(), "HTTP/1.1 200".length()));
    }

    @Override
    public void close() {
        Unchecked.run(socket::close);
    }
}
