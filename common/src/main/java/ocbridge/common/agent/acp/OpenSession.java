package ocbridge.common.agent.acp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.ContextUse;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.acp.connection.RpcException;
import ocbridge.common.agent.acp.profile.AgentProfile;
import ocbridge.common.agent.acp.turn.CostMeter;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import org.jspecify.annotations.Nullable;

/** A session that the running agent holds. Updates outside a turn, such as a load's replay, add nothing to the thread. */
final class OpenSession {
    private static final Duration TO_CONFIGURE = Duration.ofSeconds(30);

    private final AgentRun run;
    private final String agentId;
    private final String directory;
    private final SessionTerms terms;
    private final AgentProfile profile;
    private final CostMeter cost;
    private final CompletableFuture<Boolean> commandsHeard = new CompletableFuture<>();
    private final AtomicReference<SessionOptions> options = new AtomicReference<>(SessionOptions.NONE);
    private volatile List<String> commands = List.of();
    private volatile @Nullable SessionSetup setup;
    private volatile @Nullable RunningTurn turn;
    private volatile String instructions = "";
    private volatile String ownMode = "";
    private volatile Instant usedAt = Instant.EPOCH;
    private volatile ContextUse.Tokens context = ContextUse.Tokens.NONE;

    OpenSession(
            AgentRun run, String agentId, String directory, SessionTerms terms, AgentProfile profile, CostMeter cost) {
        this.run = run;
        this.agentId = agentId;
        this.directory = directory;
        this.terms = terms;
        this.profile = profile;
        this.cost = cost;
    }

    void opened(JsonNode response) {
        options.set(SessionOptions.of(response));
        ownMode = options().modes().current();
    }

    /** Sets the mode every time, since some agents change it without a word. */
    void configure(SessionSetup wanted, BackendName backend) {
        setup = null;
        ModelRef model = wanted.model();
        if (model != null) {
            chooseModel(model, backend);
        }
        String chosen = wanted.agent();
        if (chosen != null && !options().modes().values().contains(chosen)) {
            throw new BridgeException(Failure.Kind.UPSTREAM_REFUSED, "it has no mode named " + chosen);
        }
        Optional.ofNullable(chosen)
                .filter(mode -> profile.allowsMode(wanted.tools(), mode))
                .or(() -> profile.mode(wanted.tools()))
                .or(() -> Optional.of(ownMode)
                        .filter(mode -> !mode.isEmpty()
                                && !mode.equals(options().modes().current())))
                .ifPresent(mode -> {
                    select(options().modes(), mode);
                    options.updateAndGet(known -> known.inMode(mode));
                });
        setup = wanted;
    }

    private void chooseModel(ModelRef model, BackendName backend) {
        SessionOptions.Selector models = options().models();
        String value = models.values().stream()
                .filter(offered -> SessionOptions.modelRef(backend, offered).equals(model))
                .findFirst()
                .orElseThrow(() -> new BridgeException(Failure.Kind.AGENT_FAILED, "it has no model named " + model));
        if (!value.equals(models.current())) {
            select(models, value);
            options.updateAndGet(known -> known.withModel(value));
        }
    }

    private void select(SessionOptions.Selector selector, String value) {
        JsonNode response = run.channel().call(selector.method(), selector.params(agentId, value), TO_CONFIGURE);
        options.updateAndGet(known -> known.with(response.path("configOptions")));
    }

    void onUpdate(JsonNode update) {
        switch (update.path("sessionUpdate").asText()) {
            case "available_commands_update" -> {
                commands = update.path("availableCommands")
                        .valueStream()
                        .map(one -> one.path("name").asText())
                        .toList();
                commandsHeard.complete(true);
            }
            case "current_mode_update" ->
                changeOptions(known -> known.inMode(update.path("currentModeId").asText()));
            case "config_option_update" -> changeOptions(known -> known.with(update.path("configOptions")));
            case "usage_update" -> {
                context = new ContextUse.Tokens(
                        update.path("used").asLong(), update.path("size").asLong());
                cost.report(
                        update.path("cost"),
                        runningTurn().filter(RunningTurn::hasContent).isPresent());
            }
            default -> runningTurn().ifPresent(running -> running.onUpdate(update));
        }
    }

    /** An agent may leave its mode in mid-turn, as when a plan is accepted, for one in which it no longer asks. */
    private void changeOptions(UnaryOperator<SessionOptions> change) {
        SessionOptions.Selector modes = options.updateAndGet(change).modes();
        SessionSetup wanted = setup;
        if (wanted == null || modes.current().isEmpty() || profile.allowsMode(wanted.tools(), modes.current())) {
            return;
        }
        profile.mode(wanted.tools()).ifPresent(mode -> {
            CompletableFuture<?> unused = run.channel()
                    .request(modes.method(), modes.params(agentId, mode))
                    .whenComplete((response, error) -> {
                        if (error instanceof RpcException.Refused) {
                            runningTurn()
                                    .ifPresent(running -> running.stop(new Reply.Failed(
                                            Failure.Kind.AGENT_FAILED, "it left the mode in which it asks")));
                        }
                    });
        });
    }

    void begin(RunningTurn begun) {
        turn = begun;
    }

    void ended(Instant at, String instructionsTaken) {
        instructions = instructionsTaken;
        usedAt = at;
        turn = null;
    }

    Optional<RunningTurn> runningTurn() {
        return Optional.ofNullable(turn);
    }

    boolean isSetUpAs(SessionSetup wanted) {
        return wanted.equals(setup);
    }

    boolean isOpen() {
        return run.holds(this);
    }

    void markUsed(Instant at) {
        usedAt = at;
    }

    Instant usedAt() {
        return usedAt;
    }

    /** Those that the model was last given in this run. */
    String instructions() {
        return instructions;
    }

    /** They come some time after the session has opened, or never. */
    List<String> commands(Duration wait) {
        commandsHeard
                .completeOnTimeout(false, wait.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        return commands;
    }

    SessionOptions options() {
        return requireNonNull(options.get());
    }

    AgentRun run() {
        return run;
    }

    String agentId() {
        return agentId;
    }

    String directory() {
        return directory;
    }

    SessionTerms terms() {
        return terms;
    }

    CostMeter cost() {
        return cost;
    }

    ContextUse.Tokens context() {
        return context;
    }
}
