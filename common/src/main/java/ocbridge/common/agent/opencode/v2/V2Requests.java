package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.opencode.wire.Asks;
import ocbridge.common.agent.opencode.wire.HttpResult;
import ocbridge.common.agent.opencode.wire.Listings;
import ocbridge.common.agent.opencode.wire.MessageParts;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.text.Json;

record V2Requests(OpenCodeHttp wire, BiFunction<String, String, List<Rule>> rulesOfAgent) implements AgentRequests {
    @Override
    public List<Listed> list(String directory) {
        return Stream.concat(
                        listed("/api/permission/request", directory, json -> permission(json, directory)),
                        listed("/api/form", directory, json -> Optional.of(questions(json))))
                .toList();
    }

    private Stream<Listed> listed(String route, String directory, Function<JsonNode, Optional<Ask>> ask) {
        return wire.call(route)
                .query(V2Adapter.DIRECTORY, directory)
                .get()
                .path("data")
                .valueStream()
                .map(json -> new Listed(
                        json.path("id").asText(),
                        new SessionId(json.path("sessionID").asText()),
                        callId(json).orElse(null),
                        json.has("fields"),
                        () -> ask.apply(json)));
    }

    private static Optional<CallId> callId(JsonNode request) {
        JsonNode source = request.has("fields") ? request.at("/metadata/tool") : request.path("source");
        return Asks.callId(source.path("messageID"), source.path("id"));
    }

    private JsonNode message(String session, CallId call) {
        return wire.call("/api/session/{}/message/{}", session, call.message())
                .find()
                .orElse(Json.object())
                .path("data");
    }

    private static JsonNode toolCall(JsonNode message, CallId call) {
        return MessageParts.ofType(message.path("content"), "tool")
                .filter(part -> part.path("id").asText().equals(call.id()))
                .findFirst()
                .orElse(Json.object());
    }

    @Override
    public CallState stateOf(Session session, CallId call) {
        return Asks.stateOf(toolCall(message(session.id().value(), call), call));
    }

    private Optional<Ask> permission(JsonNode request, String directory) {
        JsonNode message = callId(request)
                .map(id -> message(request.path("sessionID").asText(), id))
                .orElse(Json.object());
        JsonNode call = callId(request).map(id -> toolCall(message, id)).orElse(Json.object());
        String action = request.path("action").asText();
        List<String> resources = Json.strings(request.path("resources"));
        // A subagent inherits our "ask", which overrides what its own configuration denies.
        List<Rule> own = Json.text(message.path("agent"))
                .map(agent -> rulesOfAgent.apply(directory, agent))
                .orElse(List.of());
        if (resources.stream().anyMatch(resource -> Rule.decide(own, action, resource) == Rule.Effect.DENY)) {
            return Optional.empty();
        }
        JsonNode files = request.at("/metadata/files");
        return Optional.of(Asks.withFiles(
                Asks.permission(
                        action,
                        call.at("/state/input"),
                        resources,
                        Json.strings(request.path("save")),
                        Listings.patch(files)),
                files));
    }

    private static Ask questions(JsonNode form) {
        return new Ask.Questions(form.path("fields")
                .valueStream()
                .map(field -> new Ask.Question(
                        field.path("key").asText(),
                        field.path("description")
                                .asText(field.path("title")
                                        .asText(form.path("title").asText())),
                        Asks.options(field.path("options")),
                        field.path("type").asText().equals("multiselect")))
                .toList());
    }

    @Override
    public Optional<SessionId> parentOf(SessionId session) {
        return Json.text(wire.call("/api/session/{}", session.value()).get().at("/data/parentID"))
                .map(SessionId::new);
    }

    @Override
    public boolean allow(Session session, String id) {
        return decide(session, id, Json.object().put("decision", "once"));
    }

    @Override
    public boolean deny(Session session, String id, Ask ask, String reason) {
        if (ask instanceof Ask.Questions) {
            return Asks.wasTaken(
                    wire.call("/api/session/{}/form/{}", session.id().value(), id)
                            .query("message", reason.isEmpty() ? null : reason)
                            .exchange("DELETE", null));
        }
        ObjectNode body = Json.object().put("decision", "reject");
        return decide(session, id, reason.isEmpty() ? body : body.put("message", reason));
    }

    private boolean decide(Session session, String id, JsonNode body) {
        return Asks.wasTaken(
                wire.call("/api/session/{}/permission/{}/reply", session.id().value(), id)
                        .exchange("POST", body));
    }

    @Override
    public boolean answer(Session session, String id, Ask.Questions ask, List<List<String>> answers) {
        ObjectNode body = Json.object();
        ObjectNode fields = body.putObject("answer");
        for (int i = 0; i < answers.size(); i++) {
            Ask.Question question = ask.questions().get(i);
            List<String> chosen = answers.get(i);
            fields.set(
                    question.key(), Json.MAPPER.valueToTree(question.multiple() ? chosen : String.join(", ", chosen)));
        }
        HttpResult answer = wire.call(
                        "/api/session/{}/form/{}/reply", session.id().value(), id)
                .exchange("POST", body);
        // A form from a plugin may want other types than text. The agent then gets the answers as a message.
        return answer.status() == 400 ? deny(session, id, ask, "The user answered: " + fields) : Asks.wasTaken(answer);
    }
}
