package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.text.Json;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The agent's shell inherits OpenCode's password, with which it could approve its own requests. A session's environment
 * can only be replaced whole, and the server may be on another machine, so its own is read first.
 */
final class V2ShellEnvironment {
    private static final Logger LOG = LoggerFactory.getLogger(V2ShellEnvironment.class);
    private static final Set<String> LEFT_OUT =
            Set.of("OPENCODE_SERVER_PASSWORD", "OPENCODE_PASSWORD", "PWD", "OLDPWD", "SHLVL", "_");
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration PAUSE = Duration.ofMillis(10);

    private final OpenCodeHttp wire;
    private long serverPid = -1;
    private ObjectNode variables = Json.object();

    V2ShellEnvironment(OpenCodeHttp wire) {
        this.wire = wire;
    }

    /** @param pid the server's, as it has just reported it */
    void removePassword(Session session, long pid) {
        ObjectNode clean = ofServer(pid);
        if (!clean.isEmpty()) {
            wire.call("/api/session/{}/environment", session.id().value())
                    .send("PUT", Json.object().set("variables", clean));
        }
    }

    private synchronized ObjectNode ofServer(long pid) {
        if (pid != serverPid || variables.isEmpty()) {
            variables = readVariables();
            serverPid = pid;
        }
        return variables;
    }

    private ObjectNode readVariables() {
        JsonNode shell = wire.call("/api/shell")
                .post(Json.object().put("command", "env -0").put("timeout", PATIENCE.toMillis()))
                .path("data");
        String id = shell.path("id").asText();
        for (long left = PATIENCE.dividedBy(PAUSE);
                left > 0 && shell.path("status").asText().equals("running");
                left--) {
            LockSupport.parkNanos(PAUSE.toNanos());
            shell = wire.call("/api/shell/{}", id).get().path("data");
        }
        JsonNode output = wire.call("/api/shell/{}/output", id).get().path("data");
        // The output is kept in a file, password included.
        wire.call("/api/shell/{}", id).exchange("DELETE", null);

        ObjectNode found = Json.object();
        if (shell.path("exit").asInt(-1) != 0
                || output.path("cursor").asLong() < output.path("size").asLong()) {
            LOG.warn("OpenCode's environment could not be read, so the agent's shell keeps OpenCode's password");
            return found;
        }
        for (String entry : output.path("output").asText().split("\0")) {
            String[] pair = entry.split("=", 2);
            if (pair.length == 2 && !LEFT_OUT.contains(pair[0])) {
                found.put(pair[0], pair[1]);
            }
        }
        return found;
    }
}
