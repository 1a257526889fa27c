package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Unprompted;
import ocbridge.common.agent.opencode.wire.ReplyBuilder;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;

/** Finds turns in v2's flat list of messages, in which an answer has no link to its prompt. */
final class V2Replies {
    private static final Pattern REFUSED_BY_USER = Pattern.compile("declined|dismissed");

    private V2Replies() {}

    /** @param rows starts with the prompt */
    static Reply of(List<JsonNode> rows) {
        return of(rows, Set.of());
    }

    /** @param steers join the turn before its first step too */
    static Reply of(List<JsonNode> rows, Set<MessageId> steers) {
        ReplyBuilder reply = new ReplyBuilder();
        JsonNode last = rows.get(0);
        JsonNode answer = Json.MAPPER.missingNode();
        int backgroundJobs = isJobEnd(last) ? -1 : 0;
        for (JsonNode row : rows.subList(1, rows.size())) {
            // A prompt from elsewhere that came between two steps has joined this turn. Otherwise it opens the next.
            boolean opensTurn =
                    is(row, "user") ? !finish(answer).equals("tool-calls") : is(row, "synthetic") && endsTurn(last);
            boolean steersFirstStep = answer.isMissingNode() && steers.contains(idOf(row));
            if (opensTurn && !steersFirstStep) {
                break;
            }
            last = row;
            if (is(row, "idle")) {
                break;
            } else if (is(row, "assistant")) {
                answer = row;
                reply.add(row, row.path("content"));
                backgroundJobs += jobsStarted(row);
            } else if (isJobEnd(row)) {
                backgroundJobs--;
            }
        }
        return reply.build(verdict(answer, last), idOf(last), backgroundJobs);
    }

    /** A command opens with a prompt or, if a subagent ran it, with that one's report. */
    static Optional<Reply> ofCommand(List<JsonNode> rows) {
        List<JsonNode> turn = rows.stream()
                .dropWhile(row -> !is(row, "user") && !isJobEnd(row))
                .toList();
        return turn.isEmpty() ? Optional.empty() : Optional.of(of(turn));
    }

    /** The "idle" row after a compaction says "succeeded" whatever happened. */
    static Optional<Reply> ofCompaction(List<JsonNode> rows) {
        return rows.stream().filter(row -> is(row, "compaction")).findFirst().map(row -> {
            ReplyBuilder reply = new ReplyBuilder();
            reply.add(row, Json.MAPPER.missingNode());
            Reply.Verdict verdict = switch (row.path("status").asText()) {
                case "completed" -> Reply.Stage.ANSWERED;
                case "failed" ->
                    ReplyBuilder.providerFailure(
                            row.at("/error/status"), row.at("/error/message").asText());
                default -> Reply.Stage.OPEN;
            };
            return reply.build(verdict, idOf(row), 0);
        });
    }

    /** A turn that fails before it takes its prompt, as with an unknown agent, leaves that in the inbox. */
    static Reply.Verdict ofWaiting(JsonNode prompt, JsonNode latest) {
        boolean failedSince = latest.path("outcome").asText().equals("failed")
                && latest.at("/time/created").asLong()
                        >= prompt.at("/time/created").asLong();
        return failedSince ? verdict(Json.MAPPER.missingNode(), latest) : Reply.Stage.OPEN;
    }

    private static Reply.Verdict verdict(JsonNode answer, JsonNode last) {
        String outcome = is(last, "idle") ? last.path("outcome").asText() : "";
        JsonNode error = outcome.equals("failed") ? last.path("error") : answer.path("error");
        if (outcome.equals("interrupted")) {
            return Reply.Stage.INTERRUPTED;
        }
        if (error.path("type").asText().equals("aborted")) {
            // No "idle" row follows a refusal, nor a server that was told to stop.
            return new Reply.Failed(wasRefused(answer) ? Failure.Kind.TOOL_DENIED : Failure.Kind.CUT_OFF, "");
        }
        if (outcome.equals("failed") || error.isObject()) {
            return ReplyBuilder.providerFailure(
                    error.path("status"), error.path("message").asText());
        }
        // "succeeded" alone proves nothing: repeating an id after a crash appends one without running anything.
        boolean complete =
                answer.at("/time/completed").isNumber() && !finish(answer).isEmpty();
        if (complete && (outcome.equals("succeeded") || !finish(answer).equals("tool-calls"))) {
            return ReplyBuilder.finished(finish(answer));
        }
        return outcome.isEmpty() ? Reply.Stage.OPEN : new Reply.Failed(Failure.Kind.CUT_OFF, "");
    }

    static Unprompted promptOf(JsonNode row) {
        return new Unprompted(true, idOf(row), row.path("text").asText());
    }

    /** A prompt after the turn of the first row, or a note from OpenCode that came after a turn's end and is being answered. */
    static Unprompted firstUnprompted(List<JsonNode> rows) {
        JsonNode latestEnd = rows.get(0);
        JsonNode opener = null;
        boolean betweenTurns = false;
        int firstOfLaterTurn = 1
                + (is(latestEnd, "user") || is(latestEnd, "synthetic")
                        ? rows.stream().map(V2Replies::idOf).toList().indexOf(of(rows).lastMessage())
                        : 0);
        for (int at = 0; at < rows.size(); at++) {
            JsonNode row = rows.get(at);
            if (is(row, "user") && at >= firstOfLaterTurn) {
                return promptOf(row);
            } else if (is(row, "synthetic") && betweenTurns && opener == null) {
                opener = row;
            } else if (opener != null && (is(row, "assistant") || row.has("error"))) {
                return new Unprompted(true, idOf(opener));
            } else if (is(row, "user") || is(row, "assistant") || is(row, "idle")) {
                opener = null;
                betweenTurns = endsTurn(row);
                latestEnd = betweenTurns ? row : latestEnd;
            }
        }
        return new Unprompted(false, idOf(latestEnd));
    }

    private static boolean endsTurn(JsonNode row) {
        return is(row, "idle") || row.at("/error/type").asText().equals("aborted");
    }

    private static boolean wasRefused(JsonNode answer) {
        return answer.path("content")
                .valueStream()
                .anyMatch(part -> REFUSED_BY_USER
                        .matcher(part.at("/state/error/message").asText())
                        .find());
    }

    private static int jobsStarted(JsonNode answer) {
        return (int) answer.path("content")
                .valueStream()
                .filter(part -> part.at("/state/status").asText().equals("completed")
                        && part.at("/state/metadata/status").asText().equals("running"))
                .count();
    }

    private static boolean isJobEnd(JsonNode row) {
        return is(row, "synthetic") && row.path("metadata").has("source");
    }

    private static boolean is(JsonNode row, String type) {
        return row.path("type").asText().equals(type);
    }

    private static String finish(JsonNode answer) {
        return answer.path("finish").asText();
    }

    static MessageId idOf(JsonNode row) {
        return new MessageId(row.path("id").asText());
    }
}
