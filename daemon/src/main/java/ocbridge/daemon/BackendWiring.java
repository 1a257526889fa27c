package ocbridge.daemon;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.agent.opencode.ServerInfo;
import ocbridge.common.agent.opencode.client.EventStream;
import ocbridge.common.agent.opencode.client.OpenCodeClient;
import ocbridge.common.concurrent.PooledScheduler;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.settings.SetupException;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.TurnStore;
import ocbridge.daemon.backend.BackendDefinition;
import ocbridge.daemon.backend.LazyAgent;
import ocbridge.daemon.managed.ManagedOpenCode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds the backends that the settings describe, and passes their events on. */
final class BackendWiring {
    private static final Logger LOG = LoggerFactory.getLogger(BackendWiring.class);
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(20);

    /** Three of v2's heartbeats. */
    private static final Duration STREAM_SILENCE = Duration.ofSeconds(45);

    private final Settings settings;
    private final Database database;
    private final StartedParts parts;
    private final Map<BackendName, EventStream> streams = new ConcurrentHashMap<>();
    private final CompletableFuture<BiConsumer<BackendName, AgentEvent>> listener = new CompletableFuture<>();
    private @Nullable ServerInfo openCodeInfo;

    BackendWiring(Settings settings, Database database, StartedParts parts) {
        this.settings = settings;
        this.database = database;
        this.parts = parts;
    }

    /** @param coreScheduler serves {@code opencode} too if that is the only backend */
    Backends build(Scheduler coreScheduler) {
        List<BackendDefinition> further = settings.backends().further();
        settings.backends().warnings().forEach(LOG::warn);
        Scheduler scheduler = further.isEmpty() ? coreScheduler : schedulerFor(BackendName.OPENCODE);
        List<Backend> all = new ArrayList<>();
        all.add(settings.core().openCode(openCode(scheduler), scheduler));
        for (BackendDefinition definition : further) {
            all.add(
                    definition instanceof BackendDefinition.Acp agent
                            ? acp(agent)
                            : server((BackendDefinition.OpenCode) definition));
        }
        return new Backends(all, settings.backends().defaults());
    }

    /** Opens the event streams. */
    void start(BiConsumer<BackendName, AgentEvent> onEvent) {
        listener.complete(onEvent);
    }

    /** Empty unless {@link #build} asked {@code opencode}, and it answered. */
    Optional<ServerInfo> openCodeInfo() {
        return Optional.ofNullable(openCodeInfo);
    }

    /** Empty if events are off, or {@code opencode} has not been started. */
    Optional<EventStream> openCodeEvents() {
        return Optional.ofNullable(streams.get(BackendName.OPENCODE));
    }

    private Agent openCode(Scheduler scheduler) {
        Endpoint external = settings.external();
        if (external == null && !settings.backends().defaultsToOpenCode()) {
            return new LazyAgent(() -> connect(BackendName.OPENCODE, startOwnOpenCode(), scheduler));
        }
        Endpoint endpoint = external == null ? startOwnOpenCode() : external;
        OpenCodeClient client = connect(BackendName.OPENCODE, endpoint, scheduler);
        // One that is frozen would hold up the start of the others.
        if (external == null || settings.backends().further().isEmpty()) {
            openCodeInfo = checkCredentials(client, endpoint).orElse(null);
        }
        return client;
    }

    private Backend server(BackendDefinition.OpenCode server) {
        Scheduler scheduler = schedulerFor(server.name());
        Agent agent = connect(server.name(), server.endpoint(), scheduler);
        return new Backend(server.name(), agent, null, server.workspace(), List.of(), server.isLocal(), scheduler);
    }

    private Backend acp(BackendDefinition.Acp definition) {
        BackendName name = definition.name();
        Scheduler scheduler = schedulerFor(name);
        Agent agent = parts.closeOnExit(new AcpAgents(settings, database, scheduler)
                .create(definition, settings.data().backend(name), eventsOf(name)));
        // An external OpenCode's projects may be on another machine.
        List<String> projects = settings.core().projects().stream()
                .filter(project -> Files.isDirectory(Path.of(project)))
                .toList();
        return new Backend(name, agent, null, definition.workspace().toString(), projects, true, scheduler);
    }

    private Scheduler schedulerFor(BackendName name) {
        return parts.closeOnExit(new PooledScheduler("backend-" + name.value(), Daemon.THREADS_PER_UPSTREAM));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Starting a stream only schedules it.
    private OpenCodeClient connect(BackendName name, Endpoint endpoint, Scheduler scheduler) {
        OpenCodeClient client = parts.closeOnExit(new OpenCodeClient(endpoint, CALL_TIMEOUT));
        if (settings.core().events()) {
            EventStream stream = parts.closeOnExit(new EventStream(client, scheduler, STREAM_SILENCE, eventsOf(name)));
            streams.put(name, stream);
            listener.thenRun(stream::start);
        }
        return client;
    }

    /** Events only hasten a poll, so those before the start can be dropped. */
    private Consumer<AgentEvent> eventsOf(BackendName name) {
        return event -> {
            if (listener.isDone()) {
                listener.join().accept(name, event);
            }
        };
    }

    private Endpoint startOwnOpenCode() {
        ManagedOpenCode managed = new Workspaces(settings).managedOpenCode();
        parts.closeOnExit(() -> {
            if (database.isWritable() && !isOpenCodeBusy()) {
                LOG.info("Stopping OpenCode, since no turn is running");
                managed.stop();
            } else {
                LOG.info("Leaving OpenCode running, since a turn is. The next start adopts it");
                managed.leaveRunning();
            }
        });
        return managed.start().endpoint();
    }

    private boolean isOpenCodeBusy() {
        TurnStore turns = new TurnStore(database, InstantSource.system());
        return settings.backends().further().isEmpty()
                ? turns.anyUnfinished()
                : turns.busyByBackend().containsKey(BackendName.OPENCODE);
    }

    private static Optional<ServerInfo> checkCredentials(OpenCodeClient openCode, Endpoint endpoint) {
        try {
            return Optional.of(openCode.info());
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.UPSTREAM_PASSWORD)) {
                throw new SetupException(
                        "OpenCode at %s refuses our credentials. Check OPENCODE_SERVER_PASSWORD and OPENCODE_SERVER_USERNAME, or OC_AUTH if it is set."
                                .formatted(endpoint.url()),
                        e);
            }
            if (e.is(Failure.Kind.UPSTREAM_TOO_OLD)) {
                throw new SetupException(Daemon.tooOld(endpoint, e.failure()), e);
            }
            LOG.warn("OpenCode at {} does not answer: {}. Serving all the same", endpoint.url(), e.getMessage());
            return Optional.empty();
        }
    }
}
