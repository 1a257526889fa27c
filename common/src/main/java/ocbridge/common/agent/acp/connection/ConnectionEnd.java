package ocbridge.common.agent.acp.connection;

import java.time.Duration;

/** Why a connection is over. Text from the agent is one line, with its keys hidden. */
public sealed interface ConnectionEnd {
    /** The cause in a few words, for a failure's detail or a backend's state. */
    String describe();

    /** The daemon closed it. */
    record Closed() implements ConnectionEnd {
        @Override
        public String describe() {
            return "the daemon stopped the agent";
        }
    }

    /** The command could not be run at all. */
    record NotLaunched(String reason) implements ConnectionEnd {
        @Override
        public String describe() {
            return reason;
        }
    }

    /** @param output the last that it printed, or empty */
    record Exited(int code, String output) implements ConnectionEnd {
        @Override
        public String describe() {
            return quoting("the agent exited with code " + code, output);
        }
    }

    /** @param output the last that it printed, or empty */
    record StartTimedOut(Duration limit, String output) implements ConnectionEnd {
        @Override
        public String describe() {
            return quoting("the agent did not answer over ACP within %d s".formatted(limit.toSeconds()), output);
        }
    }

    /** The agent lived on but could not be talked to, so it was killed. */
    record Broken(String reason) implements ConnectionEnd {
        @Override
        public String describe() {
            return reason;
        }
    }

    private static String quoting(String cause, String output) {
        return output.isEmpty() ? cause : cause + "; it printed: " + output;
    }
}
