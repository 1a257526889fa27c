package ocbridge.console.chat;

import java.util.List;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Deciding;
import ocbridge.common.action.SessionTable;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.away.AwayReport;
import ocbridge.common.away.AwayRun;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.request.Request;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.FailedPrompt;
import ocbridge.common.turn.Turn;
import ocbridge.console.Parameters;
import org.jspecify.annotations.Nullable;

/**
 * All that the database holds for a conversation's page.
 *
 * @param turns newest first
 * @param current the turn that runs, or is next
 * @param waiting the prompts that the agent does not have yet
 */
public record StoredChat(
        Conversation conversation,
        SessionTable.Details details,
        List<Turn> turns,
        @Nullable Turn current,
        List<String> waiting,
        List<FailedPrompt> failed,
        List<Request> requests,
        @Nullable AwayReport report,
        boolean takesGrants,
        boolean offersTurtles) {

    public record Reader(
            Database database,
            Conversations conversations,
            SessionTable table,
            TurnQueries turns,
            Deciding deciding,
            AwayRuns away,
            boolean hasTurtles) {
        StoredChat read(ConversationId id, int latestTurns) {
            return database.transaction(db -> {
                Conversation conversation = conversations.find(id).orElseThrow(Parameters::noSuchConversation);
                return new StoredChat(
                        conversation,
                        table.details(id).orElseThrow(Parameters::noSuchConversation),
                        turns.latest(id, latestTurns),
                        turns.unfinished(id).stream().findFirst().orElse(null),
                        turns.waitingPrompts(id),
                        turns.failedPrompts(id),
                        deciding.open(id),
                        away.find(id).map(AwayRun::report).orElse(null),
                        deciding.takesGrants(conversation),
                        hasTurtles && conversation.kind().isChat());
            });
        }
    }

    public SessionTable.Entry row() {
        return details.conversation();
    }

    public boolean isBusy() {
        return !row().state().equals("idle");
    }

    /** When a turn last ended, or nothing. */
    String lastEnd() {
        return turns.stream()
                .filter(Turn::isFinished)
                .map(turn -> String.valueOf(turn.endedAt()))
                .max(String::compareTo)
                .orElse("");
    }
}
