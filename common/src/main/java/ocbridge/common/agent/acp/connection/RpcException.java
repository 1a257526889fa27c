package ocbridge.common.agent.acp.connection;

import java.time.Duration;

/** A request to the agent that got no result. The message is one line, with keys hidden, and fit for a user. */
public abstract sealed class RpcException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private RpcException(String message) {
        super(message);
    }

    /** The agent answered with an error. */
    public static final class Refused extends RpcException {
        public static final int LOGIN_REQUIRED = -32000;
        public static final int METHOD_NOT_FOUND = -32601;
        public static final int INTERNAL_ERROR = -32603;
        private static final long serialVersionUID = 1;

        private final int code;

        public Refused(int code, String message) {
            super(message);
            this.code = code;
        }

        public int code() {
            return code;
        }

        public boolean isLoginRequired() {
            return code == LOGIN_REQUIRED;
        }
    }

    /** The connection ended first. The agent may have acted on the request. */
    public static final class Ended extends RpcException {
        private static final long serialVersionUID = 1;

        private final transient ConnectionEnd end;

        public Ended(ConnectionEnd end) {
            super(end.describe());
            this.end = end;
        }

        public ConnectionEnd end() {
            return end;
        }
    }

    /** The caller stopped waiting. The connection stays open, and the agent may yet act on the request. */
    public static final class TimedOut extends RpcException {
        private static final long serialVersionUID = 1;

        public TimedOut(String method, Duration limit) {
            super("the agent did not answer %s within %d s".formatted(method, limit.toSeconds()));
        }
    }
}
