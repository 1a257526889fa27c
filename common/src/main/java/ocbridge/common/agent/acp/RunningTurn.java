package ocbridge.common.agent.acp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.Usage;
import ocbridge.common.agent.acp.journal.Journal;
import ocbridge.common.agent.acp.profile.AcpRequests;
import ocbridge.common.agent.acp.turn.TokenCounts;
import ocbridge.common.agent.acp.turn.TurnContent;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A prompt that the agent has been sent, until its end is in the journal. */
final class RunningTurn {
    static final String PERMISSION = "session/request_permission";

    private static final Logger LOG = LoggerFactory.getLogger(RunningTurn.class);
    private static final Duration BATCH = Duration.ofSeconds(1);

    /** What all of a backend's turns share. */
    record Services(
            BackendName backend,
            Journal journal,
            AcpRequests requests,
            Scheduler scheduler,
            Consumer<AgentEvent> events,
            Consumer<RunningTurn> onStored) {}

    private final Services services;
    private final Session session;
    private final OpenSession open;
    private final SessionSetup setup;
    private final MessageId message;
    private final long row;
    /** Taken from the content, and not yet in the journal. Its lock keeps writes in order. */
    private final Map<Integer, Transcript.Entry> unsaved = new HashMap<>();

    // Guarded by this, which is never held during a write.
    private final TurnContent content;
    private Reply.@Nullable Verdict verdict;
    private Reply.@Nullable Verdict ifCancelled;
    private long tokens;
    private double cost;
    private boolean wasRefused;
    private boolean leavesUnanswered;
    private boolean saveDue;

    RunningTurn(
            Services services,
            Session session,
            OpenSession open,
            SessionSetup setup,
            Transcript.Prompt prompt,
            long row) {
        this.services = services;
        this.session = session;
        this.open = open;
        this.setup = setup;
        this.row = row;
        message = new MessageId(prompt.id());
        content = new TurnContent(prompt);
    }

    /** For a command, which cannot withdraw the unanswered prompt before it. The next prompt then does. */
    synchronized void leaveEarlierUnanswered() {
        leavesUnanswered = true;
    }

    /** @param instructions those that the model will have once it has answered */
    void send(JsonNode blocks, String instructions) {
        open.begin(this);
        ObjectNode params = Json.object().put("sessionId", open.agentId()).set("prompt", blocks);
        CompletableFuture<?> unused = open.run()
                .channel()
                .request("session/prompt", params)
                .whenComplete((response, error) -> {
                    if (error == null) {
                        end(verdictOn(response), TokenCounts.ofResponse(response), instructions);
                    } else {
                        end(cancelledOr(new Reply.Failed(RpcFailures.ofPrompt(error))), 0, "");
                    }
                });
    }

    private synchronized Reply.Verdict verdictOn(JsonNode response) {
        Reply.Verdict denied = new Reply.Failed(Failure.Kind.TOOL_DENIED, "");
        Reply.Verdict cutShort = new Reply.Failed(Failure.Kind.CUT_SHORT, "");
        return switch (response.path("stopReason").asText()) {
            case "cancelled" -> cancelledOr(wasRefused ? denied : Reply.Stage.INTERRUPTED);
            case "max_tokens", "max_turn_requests", "refusal" -> cutShort;
            default -> {
                // Some agents end a cancelled turn as if it had run its course, with half an answer.
                if (ifCancelled != null) {
                    yield ifCancelled;
                }
                if (wasRefused && !content.endsWithText()) {
                    yield denied;
                }
                yield content.isTruncated() ? cutShort : Reply.Stage.ANSWERED;
            }
        };
    }

    private synchronized Reply.Verdict cancelledOr(Reply.Verdict otherwise) {
        return requireNonNullElse(ifCancelled, otherwise);
    }

    void onUpdate(JsonNode update) {
        List<AgentEvent> events;
        synchronized (this) {
            if (verdict != null) {
                return;
            }
            events = content.apply(session.id(), update);
            saveSoon();
        }
        services.requests().observe(session.id(), update);
        events.forEach(services.events());
    }

    CompletableFuture<JsonNode> onRequest(String method, JsonNode params) {
        synchronized (this) {
            if (verdict != null || ifCancelled != null) {
                return CompletableFuture.completedFuture(AcpRequests.cancelled(method));
            }
            content.asked(params.path("toolCall"));
        }
        AcpRequests requests = services.requests();
        CompletableFuture<JsonNode> response = method.equals(PERMISSION)
                ? requests.permission(session, setup.tools(), params)
                : requests.elicitation(session, params);
        boolean byRule = response.isDone();
        List<AgentRequests.Listed> waiting = requests.list(session.directory());
        boolean wasStopped;
        synchronized (this) {
            waiting.stream()
                    .filter(request -> request.session().equals(session.id()))
                    .flatMap(request -> Stream.ofNullable(request.call()))
                    .forEach(content::link);
            saveSoon();
            wasStopped = verdict != null || ifCancelled != null;
        }
        if (wasStopped) {
            requests.cancel(session.id());
        }
        services.events().accept(new AgentEvent.Progressed(session.id()));
        // The refusal is noted before the agent hears of it, and so before the turn can end.
        return response.thenApply(result -> {
            noteRefusal(params, result.at("/outcome/optionId"), byRule);
            return result;
        });
    }

    private synchronized void noteRefusal(JsonNode request, JsonNode chosen, boolean byRule) {
        if (request.path("options")
                .valueStream()
                .anyMatch(option -> option.path("optionId").equals(chosen)
                        && option.path("kind").asText().startsWith("reject"))) {
            wasRefused = true;
            content.denied(request.at("/toolCall/toolCallId").asText(), byRule);
        }
    }

    /** @param as how the turn ends, whatever the agent calls it */
    void stop(Reply.Verdict as) {
        synchronized (this) {
            if (verdict != null || ifCancelled != null) {
                return;
            }
            ifCancelled = as;
        }
        new Cancellation(services, open, this, () -> end(as, 0, "")).start();
    }

    private void end(Reply.Verdict ending, long counted, String instructions) {
        synchronized (this) {
            if (verdict != null) {
                return;
            }
            tokens = counted;
            cost += open.cost().take();
            // This comes before the verdict, which lets the next turn begin.
            open.ended(services.scheduler().now(), ending == Reply.Stage.ANSWERED ? instructions : "");
            verdict = ending;
        }
        services.requests().cancel(session.id());
        trySave();
        services.events().accept(new AgentEvent.Changed(session.id()));
    }

    private synchronized void saveSoon() {
        if (!saveDue) {
            saveDue = true;
            services.scheduler().after(BATCH, () -> {
                if (isRunning()) {
                    trySave();
                    services.events().accept(new AgentEvent.Progressed(session.id()));
                }
            });
        }
    }

    void trySave() {
        try {
            save();
        } catch (BridgeException e) {
            LOG.debug("The journal is written at the next try: {}", e.getMessage());
        }
    }

    void save() {
        synchronized (unsaved) {
            Journal.Progress progress = takeProgress();
            services.journal().save(session.id(), row, progress);
            unsaved.clear();
            if (progress.verdict() != null) {
                services.onStored().accept(this);
            }
        }
    }

    private synchronized Journal.Progress takeProgress() {
        saveDue = false;
        cost += verdict == null ? open.cost().take() : 0;
        unsaved.putAll(content.takeChanged());
        String model = open.options().models().current();
        Usage usage = new Usage(
                tokens > 0 ? tokens : content.tokens(),
                cost,
                0,
                content.toolCalls(),
                model.isBlank() ? null : SessionOptions.modelRef(services.backend(), model));
        return new Journal.Progress(
                verdict,
                usage,
                open.cost().reported(),
                Map.copyOf(unsaved),
                content.plan(),
                leavesUnanswered,
                open.context());
    }

    synchronized boolean isRunning() {
        return verdict == null;
    }

    synchronized boolean hasContent() {
        return !content.isEmpty();
    }

    synchronized List<Transcript.Entry> entries() {
        return content.entries();
    }

    synchronized Optional<List<Activity.Step>> plan() {
        return Optional.ofNullable(content.plan());
    }

    SessionId session() {
        return session.id();
    }

    MessageId message() {
        return message;
    }
}
