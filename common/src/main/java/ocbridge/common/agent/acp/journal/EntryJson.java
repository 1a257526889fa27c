package ocbridge.common.agent.acp.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Transcript;
import ocbridge.common.text.Json;

/** The stored form of entries and plans. It is spelled out, so that renaming a Java field changes no stored data. */
final class EntryJson {
    private EntryJson() {}

    static String write(Transcript.Entry entry) {
        ObjectNode body = Json.object().put("id", entry.id());
        if (entry instanceof Transcript.Prompt prompt) {
            prompt.files().forEach(body.putArray("files")::add);
            body.put("type", "prompt").put("text", prompt.text());
        } else if (entry instanceof Transcript.Text text) {
            body.put("type", "text").put("text", text.markdown());
        } else if (entry instanceof Transcript.Reasoning reasoning) {
            body.put("type", "reasoning").put("text", reasoning.text());
        } else if (entry instanceof Transcript.Note note) {
            body.put("type", "note").put("text", note.text());
        } else if (entry instanceof Transcript.ToolCall call) {
            body.put("type", "tool")
                    .put("message", call.call().message())
                    .put("call", call.call().id())
                    .put("name", call.name())
                    .put("kind", call.kind().name())
                    .put("subject", call.subject())
                    .put("status", call.status().name())
                    .put("input", call.input())
                    .put("output", call.output())
                    .put("patch", call.patch())
                    .put("deniedByRule", call.deniedByRule());
        }
        return Json.write(body);
    }

    static Transcript.Entry read(String stored) {
        JsonNode body = Json.read(stored);
        String id = body.path("id").asText();
        String text = body.path("text").asText();
        return switch (body.path("type").asText()) {
            case "prompt" -> new Transcript.Prompt(id, text, Json.strings(body.path("files")));
            case "text" -> new Transcript.Text(id, text);
            case "reasoning" -> new Transcript.Reasoning(id, text);
            case "tool" ->
                new Transcript.ToolCall(
                        id,
                        new AgentRequests.CallId(
                                body.path("message").asText(), body.path("call").asText()),
                        body.path("name").asText(),
                        Transcript.Kind.valueOf(body.path("kind").asText()),
                        body.path("subject").asText(),
                        Transcript.Status.valueOf(body.path("status").asText()),
                        body.path("input").asText(),
                        body.path("output").asText(),
                        body.path("patch").asText(),
                        body.path("deniedByRule").asBoolean());
            default -> new Transcript.Note(id, text);
        };
    }

    static String writePlan(List<Activity.Step> plan) {
        return Json.write(plan.stream()
                .map(step -> Json.object()
                        .put("title", step.title())
                        .put("status", step.status().name()))
                .toList());
    }

    static List<Activity.Step> readPlan(String stored) {
        return Json.read(stored)
                .valueStream()
                .map(step -> new Activity.Step(
                        step.path("title").asText(),
                        Activity.Status.valueOf(step.path("status").asText())))
                .toList();
    }
}
