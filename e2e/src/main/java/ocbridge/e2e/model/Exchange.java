package ocbridge.e2e.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;

/**
 * One HTTP request and its response, on a bare socket. The JDK's server cannot tell that a client hung up before the
 * first byte, and that is how an interrupted turn shows from outside.
 */
final class Exchange {
    private final Socket socket;
    private final InputStream input;
    private final String route;
    private final String body;

    Exchange(Socket socket) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        input = new BufferedInputStream(socket.getInputStream());
        route = readLine(input).replaceFirst(" HTTP/.*", "");
        int length = 0;
        for (String header = readLine(input); !header.isEmpty(); header = readLine(input)) {
            String[] field = header.split(":", 2);
            if (field[0].equalsIgnoreCase("Content-Length")) {
                length = Integer.parseInt(field[1].strip());
            }
        }
        body = new String(input.readNBytes(length), UTF_8);
    }

    /** The method and the path, such as {@code GET /log}. */
    String route() {
        return route;
    }

    String body() {
        return body;
    }

    void respond(int status, JsonNode json) throws IOException {
        begin(status, "application/json");
        write(json.toString());
    }

    /** Sends the head. The body is whatever is written until the socket closes. */
    void begin(int status, String contentType) throws IOException {
        write("HTTP/1.1 " + status + " Scripted\r\nContent-Type: " + contentType + "\r\nConnection: close\r\n\r\n");
    }

    void write(String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    /** Sends a server-sent event, named by its {@code type}. */
    void writeEvent(JsonNode event) throws IOException {
        write("event: " + event.path("type").asText() + "\ndata: " + event + "\n\n");
    }

    /** Lets the time pass, or throws as soon as the client hangs up. */
    void pause(Duration time) throws IOException {
        if (time.toMillis() > 0 && hangsUpWithin(time)) {
            throw new EOFException("The client hung up");
        }
    }

    private boolean hangsUpWithin(Duration time) throws IOException {
        socket.setSoTimeout(Math.toIntExact(time.toMillis()));
        try {
            return input.read() < 0;
        } catch (SocketTimeoutException stillThere) {
            return false;
        }
    }

    private static String readLine(InputStream input) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = input.read(); next != '\n'; next = input.read()) {
            if (next < 0) {
                throw new EOFException("The request is cut short");
            }
            line.write(next);
        }
        return line.toString(UTF_8).strip();
    }
}
