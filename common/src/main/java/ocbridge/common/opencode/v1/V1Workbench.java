package ocbridge.common.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.MessageId;
import ocbridge.common.opencode.ModelRef;
import ocbridge.common.opencode.Reply;
import ocbridge.common.opencode.Rule;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionSetup;
import ocbridge.common.opencode.Transcript;
import ocbridge.common.opencode.Workbench;
import ocbridge.common.opencode.wire.Listings;
import ocbridge.common.opencode.wire.MessageParts;
import ocbridge.common.opencode.wire.TranscriptEntries;
import ocbridge.common.opencode.wire.Wire;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

record V1Workbench(Wire wire, V1History history, V1Instances instances) implements Workbench {
    private static final Pattern INLINE_SHELL = Pattern.compile("!`[^`]+`");

    private JsonNode list(String route, @Nullable String directory) {
        return instances.whenSound(directory, wire.call(route).query(V1Adapter.DIRECTORY, directory)::get);
    }

    @Override
    public List<ModelRef> models(@Nullable String directory) {
        return list("/config/providers", directory)
                .path("providers")
                .valueStream()
                .flatMap(provider -> provider.path("models")
                        .propertyStream()
                        .map(model -> new ModelRef(provider.path("id").asText(), model.getKey())))
                .toList();
    }

    @Override
    public List<String> agents(@Nullable String directory) {
        return Listings.primaryAgents(list("/agent", directory), "name");
    }

    @Override
    public List<Routine> routines(@Nullable String directory, @Nullable String agent) {
        JsonNode agents = list("/agent", directory);
        List<String> unasking = agents.valueStream()
                .filter(V1Rules::runsUnasked)
                .map(one -> one.path("name").asText())
                .toList();
        return list("/command", directory)
                .valueStream()
                .map(command -> new Routine(
                        command.path("name").asText(),
                        runsUnasked(command, agents, agent)
                                || unasking.stream()
                                        .anyMatch(name -> command.path("template")
                                                .asText()
                                                .contains("@" + name)),
                        unasking))
                .toList();
    }

    /** A template's inline shell obeys no rule, and a subtask inherits only {@code deny}. */
    private static boolean runsUnasked(JsonNode command, JsonNode agents, @Nullable String chosen) {
        String name = Json.text(command.path("agent")).orElse(chosen);
        return INLINE_SHELL.matcher(command.path("template").asText()).find()
                || agents.valueStream()
                        .filter(agent ->
                                name == null || name.equals(agent.path("name").asText()))
                        .limit(1)
                        .filter(agent -> command.path("subtask").asBoolean()
                                || agent.path("mode").asText().equals("subagent"))
                        .anyMatch(V1Rules::runsUnasked);
    }

    @Override
    public String folder(@Nullable String directory) {
        String folder = wire.call("/path")
                .query(V1Adapter.DIRECTORY, directory)
                .get()
                .path("directory")
                .asText();
        if (instances.isMissing(folder)) {
            throw new BridgeException(Failure.Kind.FOLDER_GONE, folder);
        }
        return folder;
    }

    @Override
    public List<Listed> sessions(String folder) {
        return wire.call("/session")
                .query(V1Adapter.DIRECTORY, folder)
                .query("roots", true)
                .get()
                .valueStream()
                .map(session -> Listings.session(
                        session,
                        session.path("directory").asText(),
                        session.path("permission").valueStream().anyMatch(V1Workbench::deniesAll)))
                .toList();
    }

    private static boolean deniesAll(JsonNode rule) {
        return rule.path("permission").asText().equals(Rule.ANY)
                && rule.path("action").asText().equals("deny");
    }

    @Override
    public List<Prompt> lastPrompts(Session session, int count) {
        return Listings.lastStanding(
                history.newestFirst(session)
                        .filter(V1Workbench::isPrompt)
                        .map(message -> new Prompt(
                                V1Replies.idOf(message),
                                MessageParts.texts(message.path("parts")).stream()
                                        .findFirst()
                                        .orElse(""),
                                Listings.created(message.path("info")))),
                stored(session),
                count);
    }

    @Override
    public Work workSince(Session session, Instant since) {
        List<JsonNode> steps = history.newestFirst(session)
                .filter(message -> !V1Replies.isFromUser(message))
                .takeWhile(message -> Listings.endedSince(message.path("info"), since))
                .map(message -> message.path("parts"))
                .toList();
        String folder = session.directory() + "/";
        return new Work(
                steps.stream()
                        .flatMap(parts -> MessageParts.ofType(parts, "patch"))
                        .flatMap(patch -> Json.strings(patch.path("files")).stream())
                        .map(file -> file.startsWith(folder) ? file.substring(folder.length()) : file)
                        .collect(Collectors.toSet()),
                steps.stream().anyMatch(MessageParts::commits));
    }

    /** v1 restores the whole folder, not only the files that it undid. */
    @Override
    public Optional<Undone> undone(Session session) {
        return Listings.undone(stored(session), any -> true);
    }

    /** OpenCode adds user messages of its own, to compact and to go on afterwards. */
    private static boolean isPrompt(JsonNode message) {
        return V1Replies.isFromUser(message)
                && message.path("parts")
                        .valueStream()
                        .anyMatch(part -> !part.path("synthetic").asBoolean()
                                && !part.path("type").asText().equals("compaction"));
    }

    private JsonNode stored(Session session) {
        return wire.call("/session/{}", session.id().value()).get();
    }

    @Override
    public List<Change> changes(Session session, MessageId prompt) {
        return Listings.changes(wire.call("/session/{}/diff", session.id().value())
                .query("messageID", prompt.value())
                .get());
    }

    @Override
    public void undo(Session session, MessageId prompt) {
        wire.call("/session/{}/revert", session.id().value()).post(Json.object().put("messageID", prompt.value()));
    }

    @Override
    public void redo(Session session) {
        wire.call("/session/{}/unrevert", session.id().value()).post(Json.object());
    }

    @Override
    public Instant mark(Session session) {
        return Listings.created(history.latest(session).path("info"));
    }

    @Override
    public void run(Session session, SessionSetup setup, String name, String arguments) {
        ObjectNode body = Json.object().put("command", name).put("arguments", arguments);
        if (setup.model() != null) {
            body.put("model", setup.model().toString());
        }
        if (setup.agent() != null) {
            body.put("agent", setup.agent());
        }
        V1Launch.post(wire, wire.call("/session/{}/command", session.id().value()), body);
    }

    @Override
    public void compact(Session session, SessionSetup setup) {
        ModelRef model = Optional.ofNullable(setup.model()).orElseGet(() -> lastModel(session));
        V1Launch.post(
                wire,
                wire.call("/session/{}/summarize", session.id().value()),
                Json.object().put("providerID", model.provider()).put("modelID", model.model()));
    }

    private ModelRef lastModel(Session session) {
        return history.newestFirst(session)
                .filter(V1Replies::isFromUser)
                .map(message -> message.at("/info/model"))
                .map(model -> new ModelRef(
                        model.path("providerID").asText(), model.path("modelID").asText()))
                .findFirst()
                .orElseThrow(() -> new BridgeException(Failure.Kind.UPSTREAM_REFUSED, "the session is empty"));
    }

    @Override
    public Optional<Reply> readRun(Session session, Instant mark) {
        return V1Replies.ofCommand(history.after(session, mark));
    }

    @Override
    public Optional<Reply> readCompaction(Session session, Instant mark) {
        return V1Replies.ofCompaction(history.after(session, mark));
    }

    @Override
    public Transcript transcript(Session session, int messages) {
        return TranscriptEntries.gather(
                history.newestFirst(session), messages, V1Transcripts::entries, V1Transcripts.plan(wire, session));
    }

    @Override
    public double cost(Session session) {
        return Listings.cost(
                stored(session),
                wire.call("/session/{}/children", session.id().value()).get());
    }
}
