package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.opencode.wire.MessageParts;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.agent.opencode.wire.ToolCalls;
import ocbridge.common.text.Json;

/** v2 keeps a running command's output with its shell. This copies it into the tool call, where v1 has it. */
final class V2ShellOutput {
    private V2ShellOutput() {}

    /** @param rows oldest first. Only the last answer can hold a command that still runs */
    static void addTo(List<JsonNode> rows, OpenCodeHttp wire, Session session) {
        List<JsonNode> running =
                rows.stream().filter(row -> row.has("content")).reduce((earlier, later) -> later).stream()
                        .flatMap(row -> MessageParts.ofType(row.path("content"), "tool"))
                        .filter(part -> part.at("/state/status").asText().equals("running")
                                && part.at("/state/input").has("command"))
                        .toList();
        if (running.isEmpty()) {
            return;
        }
        List<JsonNode> shells = new ArrayList<>(shells(wire, session));
        // A stored call does not name its shell, so they are paired by their command.
        for (JsonNode part : running) {
            shells.stream()
                    .filter(shell -> shell.path("command").equals(part.at("/state/input/command")))
                    .findFirst()
                    .ifPresent(shell -> {
                        shells.remove(shell);
                        part.withObject("/state/metadata").put("output", latestOutput(wire, session, shell));
                    });
        }
    }

    private static List<JsonNode> shells(OpenCodeHttp wire, Session session) {
        return wire.call("/api/shell").query(V2Adapter.DIRECTORY, session.directory()).find().stream()
                .flatMap(answer -> answer.path("data").valueStream())
                .filter(shell -> shell.at("/metadata/sessionID")
                        .asText()
                        .equals(session.id().value()))
                .toList();
    }

    private static String latestOutput(OpenCodeHttp wire, Session session, JsonNode shell) {
        JsonNode first = page(wire, session, shell, 0);
        long skipped = first.path("size").asLong() - ToolCalls.MAX_OUTPUT;
        return skipped <= 0
                ? first.path("output").asText()
                : "…\n" + page(wire, session, shell, skipped).path("output").asText();
    }

    private static JsonNode page(OpenCodeHttp wire, Session session, JsonNode shell, long cursor) {
        return wire.call("/api/shell/{}/output", shell.path("id").asText())
                .query(V2Adapter.DIRECTORY, session.directory())
                .query("cursor", cursor)
                .query("limit", ToolCalls.MAX_OUTPUT)
                .find()
                .orElse(Json.object())
                .path("data");
    }
}
