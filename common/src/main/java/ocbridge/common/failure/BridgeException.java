package ocbridge.common.failure;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class BridgeException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private final transient Failure failure;

    public BridgeException(Failure failure, @Nullable Throwable cause) {
        super(failure.toString(), cause);
        this.failure = failure;
    }

    public BridgeException(Failure.Kind kind, String detail) {
        this(new Failure(kind, detail), null);
    }

    public BridgeException(Failure.Kind kind) {
        this(kind, "");
    }

    public Failure failure() {
        return failure;
    }

    public boolean is(Failure.Kind kind) {
        return failure.kind() == kind;
    }

    /** Whether trying the same work again could help: true only of a database that cannot be written for now. */
    public static boolean isWorthRetrying(Throwable failure) {
        return failure instanceof BridgeException bridge
                && bridge.is(Failure.Kind.STORAGE)
                && Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                        .noneMatch(OutOfMemoryError.class::isInstance);
    }
}
