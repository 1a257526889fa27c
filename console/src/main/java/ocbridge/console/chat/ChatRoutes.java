package ocbridge.console.chat;

import static java.util.Objects.requireNonNull;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Deciding;
import ocbridge.common.action.SessionTable;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.Transcript;
import ocbridge.common.away.AwayRun;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Language;
import ocbridge.common.request.Request;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import ocbridge.console.page.Pages;
import ocbridge.console.thread.Card;
import org.jspecify.annotations.Nullable;

/** The conversation page. Each fetch gives the whole thread, so every tab converges on the same one. */
public final class ChatRoutes {
    private static final int DEFAULT_MESSAGES = 60;
    private static final int MAX_MESSAGES = 2000;

    /**
     * @param earlier how many messages to ask for next, or 0 if all are shown
     * @param waiting the prompts that the agent does not have yet
     * @param notices what went wrong, or how the last turn ended if it gave no answer
     * @param promptedBy who sent each prompt, by its entry's id
     */
    public record View(
            SessionTable.Entry row,
            int messages,
            int earlier,
            List<Card> entries,
            List<Activity.Step> plan,
            List<String> waiting,
            List<Request> requests,
            boolean takesGrants,
            List<String> notices,
            @Nullable String report,
            Map<String, String> promptedBy,
            List<SessionTable.PastDecision> decisions) {
        public boolean isBusy() {
            return !row.state().equals("idle");
        }
    }

    private final Conversations conversations;
    private final SessionTable table;
    private final TurnQueries turns;
    private final Deciding deciding;
    private final AwayRuns away;
    private final TranscriptCache transcripts;

    public ChatRoutes(
            Conversations conversations,
            SessionTable table,
            TurnQueries turns,
            Deciding deciding,
            AwayRuns away,
            Scheduler clock) {
        this.conversations = conversations;
        this.table = table;
        this.turns = turns;
        this.deciding = deciding;
        this.away = away;
        transcripts = new TranscriptCache(turns, clock);
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/sessions/{id}", context -> Pages.render(context, "chat", view(context)));
        routes.get("/ui/sessions/{id}/thread", context -> Pages.render(context, "chatLive", view(context)));
        routes.post("/ui/sessions", context -> {
            Conversation made = conversations.create(
                    Conversation.Kind.CONSOLE, UUID.randomUUID().toString(), ConsoleTransport.UNNAMED, Choices.NONE);
            context.status(201).header("Location", "/sessions/" + made.id());
        });
    }

    private View view(Context context) {
        Conversation conversation = Parameters.conversation(context, conversations);
        SessionTable.Details details = table.details(conversation.id()).orElseThrow(Parameters::noSuchConversation);
        SessionTable.Entry row = details.conversation();
        int messages = Math.min(MAX_MESSAGES, Parameters.number(context, "messages", DEFAULT_MESSAGES));
        List<String> notices = new ArrayList<>();
        Transcript transcript = Transcript.EMPTY;
        String streamed = "";
        Session session = conversation.session();
        if (session != null) {
            TranscriptCache.Entry read = transcripts.of(
                    session, messages, new TranscriptCache.Version(row.state(), row.turns(), conversation.lastUsed()));
            transcript = read.transcript();
            streamed = turns.streamedText(session.id());
            notices.add(read.error());
        }
        if (row.state().equals("idle")) {
            details.turns().stream().findFirst().map(ChatRoutes::outcomeNotice).ifPresent(notices::add);
        }
        List<Request> requests = deciding.open(conversation.id());
        return new View(
                row,
                messages,
                transcript.hasEarlier() && messages < MAX_MESSAGES ? messages * 3 : 0,
                transcript.with(streamed).stream()
                        .map(entry -> Card.of(entry, details.directory(), !row.state().equals("idle"), requests))
                        .toList(),
                transcript.plan(),
                turns.waitingPrompts(conversation.id()),
                requests,
                conversation.kind().isTrusted(),
                notices.stream().filter(notice -> !notice.isEmpty()).distinct().toList(),
                away.find(conversation.id())
                        .map(AwayRun::report)
                        .map(report -> report.markdown(Language.EN))
                        .orElse(null),
                promptedBy(conversation, messages),
                details.decisions());
    }

    private Map<String, String> promptedBy(Conversation conversation, int messages) {
        return turns.latest(conversation.id(), messages).stream()
                .filter(turn -> turn.actor() != null)
                .collect(Collectors.toMap(
                        turn -> turn.message().value(),
                        turn -> requireNonNull(turn.actor()).label()));
    }

    private static String outcomeNotice(SessionTable.PastTurn turn) {
        String failure = turn.failure();
        if (failure != null) {
            return Refusal.explain(Failure.Kind.valueOf(failure.toUpperCase(Locale.ROOT)));
        }
        return turn.state().equals("stopped") ? "Stopped." : "";
    }
}
