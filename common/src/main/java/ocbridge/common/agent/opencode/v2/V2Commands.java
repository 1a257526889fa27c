package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.Compaction;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.opencode.wire.Listings;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

record V2Commands(OpenCodeHttp wire, V2Catalog catalog, V2History history, Supplier<Set<SessionId>> active)
        implements AgentCommands, Compaction {

    /** v2's subagents inherit the session's rules, and it does not show a command's template. */
    @Override
    public List<AgentCommand> commands(@Nullable String directory, @Nullable String agent) {
        return catalog.commandsAndSkills(directory)
                .distinct()
                .map(name -> new AgentCommand(name, false, List.of()))
                .toList();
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

    /** Nothing has been sent yet, so a timeout here means that the command did not run. */
    private boolean isCommand(Session session, String name) {
        try {
            return catalog.commands(session.directory()).anyMatch(name::equals);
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
}
