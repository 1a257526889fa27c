package ocbridge.matrix.simulation;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import ocbridge.common.Core;
import ocbridge.common.CoreSettings;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.acp.AcpAgent;
import ocbridge.common.agent.acp.AcpSettings;
import ocbridge.common.agent.acp.profile.AgentProfile;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.away.AwayPlanner;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.away.AwaySettings;
import ocbridge.common.away.policy.AwayPolicy;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.feature.Features;
import ocbridge.common.schedule.Routines;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.TurnStore;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.bridge.MatrixBridge;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.messenger.Place;

/** The real core and bridge between the two model servers. After a crash, new ones start on the same database. */
final class World {
    final Random random;
    final VirtualTime time;
    final Steps steps;
    final Storage storage;
    final ModelOpenCode openCode;
    final ModelHomeserver homeserver;

    /** What the next daemon finds in its settings, beside {@link #openCode}. They are on other machines. */
    final Map<BackendName, ModelOpenCode> servers = new LinkedHashMap<>();

    List<BackendName> defaults = List.of(BackendName.OPENCODE);

    private final SettingsReader settings;
    private ModelAcpAgent acp;
    private Core core;
    private AwayRuns away;

    World(Storage storage, long seed, Generation generation, Map<String, String> overrides, Set<Integer> crashAt) {
        this.storage = storage;
        random = new Random(seed);
        time = new VirtualTime(random);
        steps = new Steps(time, crashAt);
        openCode = new ModelOpenCode(generation, time, random, steps);
        homeserver = new ModelHomeserver(time, random, steps);
        Map<String, String> values = new HashMap<>(Map.of(
                "MATRIX_HOMESERVER_URL",
                "http://127.0.0.1",
                "BOT_MXID",
                "@bot:example.org",
                "MATRIX_PASSWORD",
                "unused",
                "MATRIX_RATE_LIMIT",
                "off",
                "ALLOWED_MXID",
                ModelHomeserver.USER.value()));
        values.putAll(overrides);
        settings = new SettingsReader(values);
        openCode.onEvent = event -> {
            if (core != null && settings.flag("OPENCODE_EVENTS", true)) {
                core.onEvent(BackendName.OPENCODE, event);
            }
        };
        storage.reset(steps);
        time.after(Duration.ZERO, this::startDaemon);
    }

    void pass(Duration duration) {
        Instant end = time.now().plus(duration);
        while (time.now().isBefore(end)) {
            try {
                time.pass(Duration.between(time.now(), end));
            } catch (Steps.Crash crash) {
                killDaemon(ofMillis(random.nextInt(random.nextBoolean() ? 500 : 20_000)));
            }
        }
    }

    void killDaemon(Duration downtime) {
        core = null;
        homeserver.close();
        Optional.ofNullable(acp).ifPresent(ModelAcpAgent::dieWithDaemon);
        time.dropDaemonTasks();
        steps.recover();
        time.after(downtime, this::startDaemon);
    }

    /** Puts the real adapter and a model ACP agent in OpenCode's place. */
    ModelAcpAgent useAcp() {
        acp = new ModelAcpAgent(time, steps);
        return acp;
    }

    private Agent agent(Database database, Scheduler scheduler) {
        if (acp == null) {
            return openCode;
        }
        AgentProfile asksByItself = new AgentProfile() {
            @Override
            public String name() {
                return "Model";
            }

            @Override
            public boolean canEnforce(ToolPolicy policy) {
                return true;
            }
        };
        AcpSettings acpSettings =
                new AcpSettings(BackendName.OPENCODE, asksByItself, Path.of("."), ApprovalMode.ASK, ofSeconds(5));
        return new AcpAgent(acpSettings, acp, database, scheduler, openCode.onEvent);
    }

    Core core() {
        return core;
    }

    /** Its folders have the same paths as this machine's. */
    ModelOpenCode addServer(BackendName name, Generation generation) {
        ModelOpenCode server = new ModelOpenCode(name.value(), generation, time, random, steps);
        server.onEvent = event -> Optional.ofNullable(core).ifPresent(running -> running.onEvent(name, event));
        servers.put(name, server);
        return server;
    }

    /** Starts an away run for the room, past the checks that need a real project. */
    void startAwayRun(RoomId room, Path folder, String ticket) {
        Conversation origin = core.actions()
                .conversations()
                .create(Conversation.Kind.ROOM, Place.of(room).address(), "", Choices.NONE);
        AwayPlanner.Plan plan =
                new AwayPlanner.Plan(folder, null, Choices.NONE, ticket, false, ticket, ModelHost.POLICY, "");
        away.begin(Actor.ADMIN, plan, ticket, origin.id());
    }

    /** Runs until nothing is left to do, and fails if that never comes. */
    void settle() {
        Instant limit = time.now().plusSeconds(900);
        do {
            assertThat(time.now()).as("the time by which everything is idle").isBefore(limit);
            pass(ofSeconds(10));
        } while (!isIdle());
    }

    private boolean isIdle() {
        Database database = storage.inspector();
        return homeserver.isSynced()
                && !openCode.isAtWork()
                && servers.values().stream().noneMatch(ModelOpenCode::isAtWork)
                && !new TurnStore(database, time::now).anyUnfinished()
                && new TurnStore(database, time::now).owedAnInterrupt().isEmpty()
                && database.count("FROM request WHERE closed_at IS NULL") == 0
                && database.count("FROM matrix_inbox WHERE handled_at IS NULL") == 0
                && database.count("FROM matrix_outbox WHERE settled_at IS NULL") == 0;
    }

    private void startDaemon() {
        Scheduler scheduler = time.daemonScheduler();
        CoreSettings coreSettings =
                CoreSettings.read(settings, settings.path("OPENCODE_WORKSPACE").orElse(null), List.of());
        Database database = storage.openForDaemon();
        core = new Core(
                coreSettings,
                database,
                backends(coreSettings.openCode(agent(database, scheduler), scheduler), scheduler),
                null,
                scheduler);
        away = new AwayRuns(core, database, scheduler, AwaySettings.read(settings), new ModelHost());
        MatrixSettings matrix =
                MatrixSettings.read(settings, Path.of("unused"), null).orElseThrow();
        Routines routines = new Routines(core, away, matrix.roles(), database, scheduler, coreSettings.zone());
        MatrixBridge bridge = new MatrixBridge(
                core,
                new Features(away, routines, null),
                database,
                coreSettings.approvals(),
                matrix,
                homeserver,
                scheduler);
        core.start();
        bridge.start();
        routines.start();
    }

    private Backends backends(Backend first, Scheduler scheduler) {
        List<Backend> all = new ArrayList<>(List.of(first));
        servers.forEach((name, server) ->
                all.add(new Backend(name, server, null, first.workspace(), List.of(), false, scheduler)));
        return new Backends(all, defaults);
    }

    private record ModelHost() implements AwayRuns.Host {
        static final AwayPolicy POLICY = new AwayPolicy(List.of(), List.of(), List.of());

        @Override
        public AwayPolicy policyFor(Path folder) {
            return POLICY;
        }

        @Override
        public void keepAwake(boolean anyRunning) {}
    }
}
