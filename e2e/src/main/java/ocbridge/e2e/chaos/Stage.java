package ocbridge.e2e.chaos;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.MatrixUser;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.matrix.SdkUser;
import ocbridge.e2e.model.ModelCall;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.Synapse;
import ocbridge.e2e.turtle.TurtleClient;
import org.jspecify.annotations.Nullable;

/** The servers of one run, and the faults that are done to them. */
final class Stage implements AutoCloseable {
    private static final Duration LONGEST_AIM = Duration.ofSeconds(30);

    private final Rig rig;
    private final ScriptedModel model;
    private final Backend backend;
    private final Synapse synapse;
    private final Relay relay;
    private final Daemon daemon;
    private final @Nullable Takeovers takeovers;
    private final Account bot;
    private final Account plainUser;
    private final Account signedUser;
    private final ReadWriteLock homeserverUp = new ReentrantReadWriteLock();
    private final Outages agentOutages = new Outages();
    private final Outages daemonOutages = new Outages();
    private final Map<String, Integer> struck = new TreeMap<>();
    private final List<RoomAsker> rooms = new ArrayList<>();
    private Duration startUp = Duration.ZERO;

    Stage(Rig rig, ScriptedModel model, Options options) {

        this.rig = rig;
        this.model = model;
        backend = Backend.start(rig, model, options);
        synapse = Synapse.start(rig, Synapse.Limits.OFF);
        relay = Relay.to(synapse);
        bot = synapse.register("bot");
        plainUser = synapse.register("plain");
        signedUser = synapse.register("signed");
        daemon = backend.daemon()
                .withMatrix(new Account(relay.url(), bot.id(), bot.password()), plainUser, signedUser)
                .set("POLL_MS", 500)
                .set("BUSY_POLICY", "queue")
                .set("MAX_QUEUE", 1000)
                .set("MAX_CHUNK", Prompt.MAX_CHUNK)
                .set("MATRIX_RATE_LIMIT", "off");
        // A killed JVM leaves its temporary files behind.
        daemon.set("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Djava.io.tmpdir=" + rig.folder("java"));
        takeovers = options.onPostgres() ? new Takeovers(rig, daemon) : null;
    }

    /** Starts the daemon, and opens two plain rooms, two encrypted rooms and two turtles' sessions. */
    List<Asker> open() {
        if (takeovers == null) {
            startDaemon();
        } else {
            takeovers.start();
        }
        MatrixUser plain = new PlainUser(plainUser);
        MatrixUser signed = SdkUser.crossSigned(rig, signedUser);
        List<Asker> askers = new ArrayList<>();
        for (int twin = 1; twin <= 2; twin++) {
            askers.add(openRoom(plain, NewRoom.plain("plain-" + twin)));
            askers.add(openRoom(signed, NewRoom.encrypted("encrypted-" + twin)));
            askers.add(new TurtleAsker(
                    "turtle-" + twin,
                    takeovers == null ? TurtleClient.of(daemon) : takeovers.turtleClient(),
                    daemonOutages));
        }
        return askers;
    }

    private Asker openRoom(MatrixUser user, NewRoom room) {
        RoomAsker asker = new RoomAsker(
                room.name(),
                Chat.open(user, room, bot),
                homeserverUp.readLock(),
                agentOutages,
                backend.workspace().resolve(Prompt.EFFECTS_FILE),
                backend instanceof Backend.Served);
        rooms.add(asker);
        return asker;
    }

    /** Returns with every server up again. */
    void strike(Fault fault, BooleanSupplier idle, Runnable whileDown) {
        switch (fault.kind()) {
            case KILL_DAEMON -> {
                at(fault, idle, this::killDaemon);
                whileDown.run();
                reviveDaemon(fault);
            }
            case KILL_DAEMON_AND_AGENT -> {
                at(fault, idle, this::killDaemon);
                restartAgent(backend::kill, "SIGKILL", whileDown);
                reviveDaemon(fault);
            }
            case KILL_AGENT -> at(fault, idle, () -> restartAgent(backend::kill, "SIGKILL", whileDown));
            case TERMINATE_AGENT -> at(fault, idle, () -> restartAgent(backend::terminate, "SIGTERM", whileDown));
            case KILL_SYNAPSE -> at(fault, idle, () -> restartSynapse(synapse::kill, "SIGKILL", whileDown));
            case TERMINATE_SYNAPSE -> at(fault, idle, () -> restartSynapse(synapse::terminate, "SIGTERM", whileDown));
            case DROP_RESPONSE -> at(fault, idle, whileDown);
        }
    }

    /** How often each thing was really done. */
    Map<String, Integer> struck() {
        return struck;
    }

    private void at(Fault fault, BooleanSupplier idle, Runnable blow) {
        if (fault.moment() == Moment.SEND_TAKEN) {
            if (relay.loseNextResponse(sent -> aim(sent, idle), blow)) {
                count(
                        fault.kind() == Fault.Kind.DROP_RESPONSE
                                ? "responses to a send dropped"
                                : "SIGKILLs of the daemon, of them before it heard that a send was taken");
            }
            return;
        }
        if (fault.moment() == Moment.REQUEST_OPEN) {
            int before = requestsSeen();
            if (aim(() -> requestsSeen() > before, idle)) {
                count("faults aimed at an open request");
            }
        } else if (fault.moment() != Moment.ANY_TIME) {
            Predicate<ModelCall> counts = call -> fault.moment() == Moment.MODEL_ASKED || call.finished();
            long before = model.calls().stream().filter(counts).count();
            aim(() -> model.calls().stream().filter(counts).count() > before, idle);
        }
        Unchecked.run(() -> Thread.sleep(fault.delay().toMillis()));
        blow.run();
    }

    private int requestsSeen() {
        return rooms.stream().mapToInt(RoomAsker::requestsSeen).sum();
    }

    /** Whether the moment came. With no prompt under way, it never will. */
    private static boolean aim(BooleanSupplier moment, BooleanSupplier idle) {
        Moment.within(LONGEST_AIM, () -> moment.getAsBoolean() || idle.getAsBoolean());
        return moment.getAsBoolean();
    }

    private void killDaemon() {
        Instant from = Instant.now();
        if (takeovers == null) {
            daemon.kill();
        } else {
            takeovers.killActive();
        }
        daemonOutages.add(from, Instant.now());
        if (backend instanceof Backend.Acp) {
            agentOutages.add(from, Instant.now());
        }
        count("SIGKILLs of the daemon");
    }

    private void reviveDaemon(Fault fault) {
        if (takeovers != null) {
            takeovers.awaitTakeover();
            // A kill that was aimed at a start-up comes as soon as there is a standby again.
            for (int more = 0; more < fault.startUpKills().size(); more++) {
                killDaemon();
                takeovers.awaitTakeover();
            }
            return;
        }
        for (double progress : fault.startUpKills()) {
            daemon.launch();
            Unchecked.run(() -> Thread.sleep(Math.round(progress * (double) startUp.toMillis())));
            killDaemon();
            count("SIGKILLs of the daemon, of them during its start-up");
        }
        startDaemon();
    }

    private void startDaemon() {
        Instant launched = Instant.now();
        daemon.start();
        startUp = Duration.between(launched, Instant.now());
    }

    private void restartAgent(Runnable stop, String signal, Runnable whileDown) {
        Instant from = Instant.now();
        stop.run();
        whileDown.run();
        backend.revive();
        agentOutages.add(from, Instant.now());
        count(signal + "s of the agent");
    }

    private void restartSynapse(Runnable stop, String signal, Runnable whileDown) {
        homeserverUp.writeLock().lock();
        try {
            stop.run();
            whileDown.run();
            synapse.start();
            count(signal + "s of Synapse");
        } finally {
            homeserverUp.writeLock().unlock();
        }
    }

    private void count(String blow) {
        struck.merge(blow, 1, Integer::sum);
    }

    @Override
    public void close() {
        relay.close();
        Optional.ofNullable(takeovers).ifPresent(Takeovers::close);
    }
}
