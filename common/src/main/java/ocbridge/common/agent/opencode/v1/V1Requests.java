package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.opencode.wire.Asks;
import ocbridge.common.agent.opencode.wire.MessageParts;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;

record V1Requests(OpenCodeHttp wire) implements AgentRequests {
    /** The tools whose arguments decide what the away policy allows. */
    private static final Set<String> NEED_INPUT = Set.of("bash", "task");

    @Override
    public List<Listed> list(String directory) {
        return Stream.concat(
                        listed("/permission", directory, V1Requests::permission),
                        listed("/question", directory, (request, call) -> questions(request)))
                .toList();
    }

    private Stream<Listed> listed(String route, String directory, BiFunction<JsonNode, JsonNode, Ask> ask) {
        return wire.call(route)
                .query(V1Adapter.DIRECTORY, directory)
                .get()
                .valueStream()
                .map(json -> new Listed(
                        json.path("id").asText(),
                        new SessionId(json.path("sessionID").asText()),
                        callId(json).orElse(null),
                        json.has("questions"),
                        () -> Optional.of(askingCall(json))
                                .filter(V1Requests::isLive)
                                .map(call -> ask.apply(json, call))));
    }

    private static Optional<CallId> callId(JsonNode request) {
        return Asks.callId(request.at("/tool/messageID"), request.at("/tool/callID"));
    }

    /** A tool can ask before its arguments are stored, and its request does not hold them all. */
    private JsonNode askingCall(JsonNode request) {
        return callId(request)
                .flatMap(id -> message(request.path("sessionID").asText(), id).map(message -> {
                    JsonNode call = toolCall(message, id);
                    if (NEED_INPUT.contains(request.path("permission").asText())
                            && call.at("/state/input").isEmpty()
                            && isLive(call)
                            && message.at("/info/time/completed").isMissingNode()) {
                        throw new BridgeException(Failure.Kind.UPSTREAM_SILENT, "its tool call is not stored yet");
                    }
                    return call;
                }))
                .orElse(Json.object());
    }

    private Optional<JsonNode> message(String session, CallId call) {
        return wire.call("/session/{}/message/{}", session, call.message()).find();
    }

    private static JsonNode toolCall(JsonNode message, CallId call) {
        return MessageParts.ofType(message.path("parts"), "tool")
                .filter(part -> part.path("callID").asText().equals(call.id()))
                .findFirst()
                .orElse(Json.object());
    }

    /** A request stays listed after its turn was aborted. */
    private static boolean isLive(JsonNode call) {
        return !Set.of("error", "completed").contains(call.at("/state/status").asText());
    }

    @Override
    public CallState stateOf(Session session, CallId call) {
        return Asks.stateOf(toolCall(message(session.id().value(), call).orElse(Json.object()), call));
    }

    private static Ask permission(JsonNode request, JsonNode call) {
        JsonNode input = call.at("/state/input");
        return Asks.withFiles(
                Asks.permission(
                        V1Rules.ourAction(request.path("permission").asText()),
                        input.isEmpty() ? request.path("metadata") : input,
                        Json.strings(request.path("patterns")),
                        Json.strings(request.path("always")),
                        request.at("/metadata/diff").asText()),
                request.at("/metadata/files"));
    }

    private static Ask questions(JsonNode request) {
        return new Ask.Questions(request.path("questions")
                .valueStream()
                .map(question -> new Ask.Question(
                        question.path("header").asText(),
                        question.path("question").asText(),
                        Asks.options(question.path("options")),
                        question.path("multiple").asBoolean()))
                .toList());
    }

    @Override
    public Optional<SessionId> parentOf(SessionId session) {
        return Json.text(wire.call("/session/{}", session.value()).get().path("parentID"))
                .map(SessionId::new);
    }

    @Override
    public boolean allow(Session session, String id) {
        return post("/permission/{}/reply", session, id, Json.object().put("reply", "once"));
    }

    @Override
    public boolean deny(Session session, String id, Ask ask, String reason) {
        if (ask instanceof Ask.Questions questions) {
            // A dismissal cannot carry a reason, so that goes as the answer.
            return reason.isEmpty()
                    ? post("/question/{}/reject", session, id, Json.object())
                    : answer(
                            session,
                            id,
                            questions,
                            Collections.nCopies(questions.questions().size(), List.of(reason)));
        }
        ObjectNode body = Json.object().put("reply", "reject");
        return post("/permission/{}/reply", session, id, reason.isEmpty() ? body : body.put("message", reason));
    }

    @Override
    public boolean answer(Session session, String id, Ask.Questions ask, List<List<String>> answers) {
        return post("/question/{}/reply", session, id, Json.object().set("answers", Json.MAPPER.valueToTree(answers)));
    }

    private boolean post(String route, Session session, String id, JsonNode body) {
        return Asks.wasTaken(wire.call(route, id)
                .query(V1Adapter.DIRECTORY, session.directory())
                .exchange("POST", body));
    }
}
