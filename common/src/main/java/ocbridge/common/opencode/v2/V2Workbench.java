package ocbridge.common.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.MessageId;
import ocbridge.common.opencode.ModelRef;
import ocbridge.common.opencode.Reply;
import ocbridge.common.opencode.Rule;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.opencode.SessionSetup;
import ocbridge.common.opencode.Transcript;
import ocbridge.common.opencode.Workbench;
import ocbridge.common.opencode.wire.Listings;
import ocbridge.common.opencode.wire.MessageParts;
import ocbridge.common.opencode.wire.TranscriptEntries;
import ocbridge.common.opencode.wire.Wire;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

record V2Workbench(Wire wire, V2History history, Supplier<Set<SessionId>> active) implements Workbench {
    private JsonNode list(String route, @Nullable String directory) {
        return wire.call(route).query(V2Adapter.DIRECTORY, directory).get().path("data");
    }

    @Override
    public List<ModelRef> models(@Nullable String directory) {
        return list("/api/model", directory)
                .valueStream()
                .filter(model -> model.path("enabled").asBoolean(true))
                .map(model -> new ModelRef(
                        model.path("providerID").asText(), model.path("id").asText()))
                .toList();
    }

    @Override
    public List<String> agents(@Nullable String directory) {
        return Listings.primaryAgents(list("/api/agent", directory), "id");
    }

    /** v2's subagents inherit the session's rules, and it does not show a command's template. */
    @Override
    public List<Routine> routines(@Nullable String directory, @Nullable String agent) {
        return Stream.concat(commands(directory), skills(directory))
                .distinct()
                .map(name -> new Routine(name, false, List.of()))
                .toList();
    }

    private Stream<String> commands(@Nullable String directory) {
        return list("/api/command", directory)
                .valueStream()
                .map(command -> command.path("name").asText());
    }

    private Stream<String> skills(@Nullable String directory) {
        return list("/api/skill", directory)
                .valueStream()
                .map(skill -> skill.path("id").asText());
    }

    @Override
    public String folder(@Nullable String directory) {
        return wire.call("/api/location")
                .query(V2Adapter.DIRECTORY, directory)
                .get()
                .path("directory")
                .asText();
    }

    @Override
    public List<Listed> sessions(String folder) {
        return wire.call("/api/session")
                .query("directory", folder)
                .query("parentID", "null")
                .query("limit", 100)
                .get()
                .path("data")
                .valueStream()
                .map(session -> Listings.session(
                        session,
                        session.at("/location/directory").asText(),
                        session.path("permissions").valueStream().anyMatch(V2Workbench::deniesAll)))
                .toList();
    }

    private static boolean deniesAll(JsonNode rule) {
        return rule.path("action").asText().equals(Rule.ANY)
                && rule.path("effect").asText().equals("deny");
    }

    @Override
    public List<Prompt> lastPrompts(Session session, int count) {
        return Listings.lastStanding(
                history.newestFirst(session, "user")
                        .map(row -> new Prompt(
                                new MessageId(row.path("id").asText()),
                                row.path("text").asText(),
                                Listings.created(row))),
                stored(session),
                count);
    }

    @Override
    public Work workSince(Session session, Instant since) {
        List<JsonNode> steps = history.newestFirst(session, "assistant")
                .takeWhile(row -> Listings.endedSince(row, since))
                .toList();
        return new Work(
                steps.stream()
                        .flatMap(row -> Json.strings(row.at("/snapshot/files")).stream())
                        .collect(Collectors.toSet()),
                steps.stream().anyMatch(row -> MessageParts.commits(row.path("content"))));
    }

    @Override
    public Optional<Undone> undone(Session session) {
        JsonNode stored = stored(session);
        return Listings.undone(stored, stored.at("/revert/files").findValuesAsText("file")::contains);
    }

    private JsonNode stored(Session session) {
        return wire.call("/api/session/{}", session.id().value()).get().path("data");
    }

    @Override
    public List<Change> changes(Session session, MessageId prompt) {
        return Listings.changes(wire.call("/api/session/{}/diff", session.id().value())
                .query("from", prompt.value())
                .query("context", 3)
                .get()
                .path("data"));
    }

    @Override
    public void undo(Session session, MessageId prompt) {
        wire.call("/api/session/{}/revert/stage", session.id().value())
                .post(Json.object().put("messageID", prompt.value()));
    }

    @Override
    public void redo(Session session) {
        wire.call("/api/session/{}/revert", session.id().value())
                .exchange("DELETE", null)
                .json();
    }

    @Override
    public Instant mark(Session session) {
        return Listings.created(history.latest(session));
    }

    @Override
    public void run(Session session, SessionSetup setup, String name, String arguments) {
        ObjectNode body = Json.object().put("delivery", "queue");
        if (isCommand(session, name)) {
            wire.call("/api/session/{}/command", session.id().value())
                    .post(body.put("name", name).put("text", arguments));
        } else {
            body.put("text", arguments.isBlank() ? name : arguments)
                    .putArray("skills")
                    .addObject()
                    .put("id", name);
            wire.call("/api/session/{}/prompt", session.id().value()).post(body);
        }
    }

    /** Nothing has been sent yet, so silence here is a plain outage. */
    private boolean isCommand(Session session, String name) {
        try {
            return commands(session.directory()).anyMatch(name::equals);
        } catch (BridgeException e) {
            throw e.is(Failure.Kind.UPSTREAM_SILENT)
                    ? new BridgeException(new Failure(Failure.Kind.UPSTREAM_DOWN), e)
                    : e;
        }
    }

    @Override
    public void compact(Session session, SessionSetup setup) {
        wire.call("/api/session/{}/compact", session.id().value()).post(Json.object());
    }

    @Override
    public Optional<Reply> readRun(Session session, Instant mark) {
        return V2Replies.ofCommand(history.after(session, mark))
                .or(() -> delegates(session, mark)
                        .findAny()
                        .map(any -> Reply.none(Reply.Stage.DELEGATED, MessageId.generate())));
    }

    @Override
    public Optional<Reply> readCompaction(Session session, Instant mark) {
        return V2Replies.ofCompaction(history.after(session, mark));
    }

    @Override
    public void interruptDelegates(Session session, Instant mark) {
        delegates(session, mark)
                .forEach(child ->
                        wire.call("/api/session/{}/interrupt", child.value()).post(Json.object()));
    }

    private Stream<SessionId> delegates(Session session, Instant mark) {
        return wire.call("/api/session")
                .query("parentID", session.id().value())
                .get()
                .path("data")
                .valueStream()
                .filter(child -> Listings.created(child).isAfter(mark))
                .map(child -> new SessionId(child.path("id").asText()))
                .filter(active.get()::contains);
    }

    @Override
    public Transcript transcript(Session session, int messages) {
        return TranscriptEntries.gather(
                history.newestFirst(session, null), messages, V2Transcripts::entries, List.of());
    }

    @Override
    public double cost(Session session) {
        return Listings.cost(
                stored(session),
                wire.call("/api/session")
                        .query("parentID", session.id().value())
                        .query("limit", 200)
                        .get()
                        .path("data"));
    }
}
