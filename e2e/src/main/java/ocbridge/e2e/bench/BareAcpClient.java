package ocbridge.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.server.AcpHome;

/** The least that a client can do to have a turn of an ACP agent, one call at a time. */
final class BareAcpClient {
    private final Path workspace;
    private final BufferedWriter input;
    private final BufferedReader output;
    private final StringBuilder answer = new StringBuilder();
    private int lastId;

    BareAcpClient(Rig rig, AcpHome home) {
        workspace = rig.folder("bare");
        List<String> words = List.of("sh", "-c", "exec " + home.command());
        Process agent = rig.startPiped(rig.command(workspace, home.environment(), words))
                .process();
        input = agent.outputWriter(UTF_8);
        output = agent.inputReader(UTF_8);
        call("initialize", Json.object().put("protocolVersion", 1));
    }

    String newSession(JsonNode meta) {
        ObjectNode params = Json.object().put("cwd", workspace.toString()).set("_meta", meta);
        return call("session/new", params.set("mcpServers", Json.array()))
                .path("sessionId")
                .asText();
    }

    void setMode(String session, String mode) {
        call("session/set_mode", Json.object().put("sessionId", session).put("modeId", mode));
    }

    String ask(String session, String prompt) {
        ObjectNode params = Json.object().put("sessionId", session);
        params.putArray("prompt").addObject().put("type", "text").put("text", prompt);
        answer.setLength(0);
        call("session/prompt", params);
        return answer.toString();
    }

    private JsonNode call(String method, JsonNode params) {
        ObjectNode request =
                Json.object().put("jsonrpc", "2.0").put("id", ++lastId).put("method", method);
        return Unchecked.get(() -> {
            input.write(request.set("params", params) + "\n");
            input.flush();
            return readResult();
        });
    }

    private JsonNode readResult() throws IOException {
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            JsonNode message = Json.parse(line);
            if (!message.has("method")) {
                Lab.require(message.has("result"), line);
                return message.path("result");
            }
            JsonNode update = message.at("/params/update");
            if (update.path("sessionUpdate").asText().equals("agent_message_chunk")) {
                answer.append(update.at("/content/text").asText());
            }
        }
        throw new EOFException("The agent has exited");
    }
}
