package ocbridge.common.agent.acp;

import static java.util.Objects.requireNonNullElse;

import ocbridge.common.agent.acp.connection.RpcException;
import ocbridge.common.failure.Failure;

/** Says what a failed request means for the user. */
final class RpcFailures {
    private RpcFailures() {}

    static Failure beforePrompt(Throwable error) {
        return new Failure(Failure.Kind.UPSTREAM_REFUSED, reason(error));
    }

    static Failure ofPrompt(Throwable error) {
        return new Failure(
                error instanceof RpcException.Refused ? Failure.Kind.AGENT_FAILED : Failure.Kind.CUT_OFF,
                reason(error));
    }

    static boolean needsLogin(Throwable error) {
        return error instanceof RpcException.Refused refused && refused.isLoginRequired();
    }

    static String reason(Throwable error) {
        String message = requireNonNullElse(error.getMessage(), "");
        return needsLogin(error)
                ? "the agent is not logged in; log in with its own program, or give it a key (" + message + ")"
                : message;
    }
}
