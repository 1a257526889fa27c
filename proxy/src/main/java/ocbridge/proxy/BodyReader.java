package ocbridge.proxy;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Takes in a body as it arrives, so that a slow one holds no thread. */
final class BodyReader implements ReadListener {
    private final CompletableFuture<byte[]> whole = new CompletableFuture<>();
    private final ByteArrayOutputStream received = new ByteArrayOutputStream();
    private final ServletInputStream input;
    private final int maxBytes;

    private BodyReader(ServletInputStream input, int maxBytes) {
        this.input = input;
        this.maxBytes = maxBytes;
    }

    /** The request must be asynchronous already, as it is inside {@code Context.future}. */
    static CompletableFuture<byte[]> read(HttpServletRequest request, int maxBytes) {
        if (request.getContentLengthLong() > maxBytes) {
            return CompletableFuture.failedFuture(tooLong(maxBytes));
        }
        try {
            BodyReader reader = new BodyReader(request.getInputStream(), maxBytes);
            reader.input.setReadListener(reader);
            return reader.whole;
        } catch (IOException e) {
            return CompletableFuture.failedFuture(cutShort());
        }
    }

    @Override
    public void onDataAvailable() throws IOException {
        byte[] piece = new byte[4096];
        while (!whole.isDone() && input.isReady()) {
            int length = input.read(piece);
            if (length < 0) {
                return;
            }
            received.write(piece, 0, length);
            if (received.size() > maxBytes) {
                whole.completeExceptionally(tooLong(maxBytes));
            }
        }
    }

    @Override
    public void onAllDataRead() {
        whole.complete(received.toByteArray());
    }

    @Override
    public void onError(Throwable failure) {
        whole.completeExceptionally(cutShort());
    }

    private static ApiError tooLong(int maxBytes) {
        return new ApiError(ErrorCode.PROMPT_TOO_LONG, "The request is over %d bytes.".formatted(maxBytes));
    }

    private static ApiError cutShort() {
        return RequestFields.invalid("The body did not arrive whole.");
    }
}
