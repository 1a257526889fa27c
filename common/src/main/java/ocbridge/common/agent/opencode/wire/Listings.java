package ocbridge.common.agent.opencode.wire;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.agent.FileChanges;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.text.Json;

/** Reads the lists that the two generations shape alike. */
public final class Listings {
    private Listings() {}

    public static List<String> primaryAgents(JsonNode agents, String nameField) {
        return agents.valueStream()
                .filter(agent -> !agent.path("mode").asText().equals("subagent")
                        && !agent.path("hidden").asBoolean())
                .map(agent -> agent.path(nameField).asText())
                .toList();
    }

    public static List<FileChanges.Change> changes(JsonNode diff) {
        return diff.valueStream()
                .map(file -> new FileChanges.Change(
                        file.path("file").asText(),
                        file.path("patch").asText(),
                        file.path("additions").asInt(),
                        file.path("deletions").asInt()))
                .toList();
    }

    public static String patch(JsonNode diff) {
        return changes(diff).stream().map(FileChanges.Change::patch).collect(Collectors.joining("\n"));
    }

    public static SessionListing.Listed session(JsonNode session, String directory, boolean toolless) {
        return new SessionListing.Listed(
                new Session(new SessionId(session.path("id").asText()), directory),
                session.path("title").asText(),
                Instant.ofEpochMilli(session.at("/time/updated").asLong()),
                session.path("cost").asDouble(),
                toolless,
                Json.text(session.path("parentID")).map(SessionId::new).orElse(null));
    }

    /** @param prompts newest first. Undone ones stay listed, from the session's {@code revert} on */
    public static List<FileChanges.Prompt> lastStanding(
            Stream<FileChanges.Prompt> prompts, JsonNode session, int count) {
        return Json.text(session.at("/revert/messageID"))
                .map(undone -> prompts.dropWhile(prompt -> !prompt.id().value().equals(undone))
                        .skip(1))
                .orElse(prompts)
                .limit(count)
                .toList();
    }

    public static Optional<FileChanges.Undone> undone(JsonNode session, Predicate<String> restores) {
        return session.hasNonNull("revert")
                ? Optional.of(new FileChanges.Undone(
                        Instant.ofEpochMilli(session.at("/time/updated").asLong()), restores))
                : Optional.empty();
    }

    public static boolean endedSince(JsonNode message, Instant since) {
        return message.at("/time/completed").asLong(created(message).toEpochMilli()) >= since.toEpochMilli();
    }

    public static Instant created(JsonNode message) {
        return Instant.ofEpochMilli(message.at("/time/created").asLong());
    }

    public static double cost(JsonNode session, JsonNode children) {
        return session.path("cost").asDouble()
                + children.valueStream()
                        .mapToDouble(child -> child.path("cost").asDouble())
                        .sum();
    }
}
