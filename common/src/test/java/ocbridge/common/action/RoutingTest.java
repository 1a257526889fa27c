package ocbridge.common.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import ocbridge.common.Core;
import ocbridge.common.CoreFixture;
import ocbridge.common.CoreSettings;
import ocbridge.common.TestDatabase;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.Usage;
import ocbridge.common.concurrent.PooledScheduler;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.failure.Failure;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Outcome;
import ocbridge.common.turn.Transport;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnId;
import ocbridge.common.turn.WhenBusy;
import ocbridge.common.workspace.FileRefusal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On real threads, since a frozen backend is one that holds all of its own. */
class RoutingTest {
    private static final BackendName HERE = BackendName.OPENCODE;
    private static final BackendName LAB = new BackendName("lab");
    private static final BackendName LAX = new BackendName("lax");
    private static final int THREADS = 2;
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final List<ToolPolicy> TURTLE = List.of(new ToolPolicy.NoTools());

    private final EchoAgent here = new EchoAgent();
    private final EchoAgent lab = new EchoAgent();
    private final EchoAgent lax = new EchoAgent();
    private final List<PooledScheduler> schedulers = new ArrayList<>();
    private final Map<TurnId, Outcome> outcomes = new ConcurrentHashMap<>();

    @TempDir
    Path data;

    @TempDir
    Path workspace;

    private Database database;
    private Actions actions;

    @AfterEach
    void close() {
        lab.thaw();
        schedulers.forEach(PooledScheduler::close);
        database.close();
    }

    @Test
    void aBackendThatHoldsAllItsThreadsDelaysNoOther() {
        start("ask", HERE, LAB);
        lab.freeze();
        List<Turn> held = IntStream.range(0, 2 * THREADS)
                .mapToObj(i -> prompt(roomOn(LAB)))
                .toList();
        await().atMost(PATIENCE).until(() -> lab.calls.get() == THREADS);

        assertThat(outcomeOf(prompt(roomOn(HERE)))).isEqualTo(new Outcome.Done("hello"));
        assertThat(outcomeOf(prompt(roomOn(null)))).isEqualTo(new Outcome.Done("hello"));
        assertThat(here.prompts).hasSize(2);
        assertThat(actions.health().check().join()).isPresent();
        assertThat(actions.routing().states())
                .filteredOn(state -> !state.isUp())
                .singleElement()
                .satisfies(state -> {
                    assertThat(state.name()).isEqualTo(LAB);
                    assertThat(state.busy()).isEqualTo(held.size());
                });

        lab.thaw();
        assertThat(held).allSatisfy(turn -> assertThat(outcomeOf(turn)).isEqualTo(new Outcome.Done("hello")));
    }

    @Test
    void anAgentThatCannotBeMadeToAskIsNotEvenCalled() {
        start("ask", LAX);
        Conversation room = roomOn(null);

        assertThat(outcomeOf(prompt(room)))
                .isEqualTo(new Outcome.Failed(new Failure(Failure.Kind.POLICY_UNENFORCEABLE, "lax")));
        assertThatThrownBy(() -> actions.routing().enter(Actor.ADMIN, room.id(), LAX))
                .hasMessageContaining("POLICY_UNENFORCEABLE");
        assertThat(lax.calls).hasValue(0);
    }

    @Test
    void itTakesChatsOnceApprovalsAreLeftToIt() {
        start("opencode", HERE);
        Conversation room = roomOn(null);
        actions.routing().enter(Actor.ADMIN, room.id(), LAX);

        assertThat(outcomeOf(prompt(room))).isEqualTo(new Outcome.Done("hello"));
        assertThat(lax.prompts).hasSize(1);
    }

    @Test
    void newRoomsPassOverADefaultThatCannotBeMadeToAsk() {
        start("ask", LAX, HERE);
        List.of(prompt(roomOn(null)), prompt(roomOn(null))).forEach(this::outcomeOf);

        assertThat(here.prompts).hasSize(2);
    }

    @Test
    void turtlesAndAwayRunsGoWhereTheirRulesHoldWhateverTheDefaultAndApprovals() {
        start("opencode", LAX);

        assertThat(actions.conversations().createSession(null, "turtle", TURTLE).backend())
                .isIn(HERE, LAB);
        assertThat(actions.routing().placeUnattended(Choices.NONE).backend()).isEqualTo(HERE);
        assertThatThrownBy(() -> actions.routing().placeUnattended(Choices.NONE.on(LAX)))
                .hasMessageContaining("POLICY_UNENFORCEABLE");

        here.enforces = lax.enforces;
        lab.enforces = lax.enforces;
        assertThatThrownBy(() -> actions.conversations().createSession(null, "turtle", TURTLE))
                .hasMessageContaining("POLICY_UNENFORCEABLE");
        assertThat(lax.calls).hasValue(0);
    }

    @Test
    void whatNeedsThisMachinesFilesStaysOnIt() throws IOException {
        Files.writeString(workspace.resolve("notes.txt"), "of this machine");
        start("ask", LAB);

        assertThat(actions.conversations()
                        .createSession(workspace.toString(), "turtle", TURTLE)
                        .backend())
                .isEqualTo(HERE);
        assertThatThrownBy(() -> actions.routing().placeUnattended(Choices.NONE.on(LAB)))
                .hasMessageContaining("POLICY_UNENFORCEABLE");
        assertThat(actions.folders().local(roomOn(HERE))).isNotNull();
        assertThatThrownBy(() -> actions.folders().local(roomOn(LAB)))
                .isInstanceOfSatisfying(
                        FileRefusal.class,
                        refusal -> assertThat(refusal.reason()).isEqualTo(FileRefusal.Reason.ELSEWHERE));
        assertThatThrownBy(() -> actions.folders().of(roomOn(LAB)).export("notes.txt", 1000))
                .isInstanceOf(FileRefusal.class);
    }

    @Test
    void aSwitchForgetsTheSessionAndWhatWasChosenForTheOtherBackend() {
        start("ask", HERE);
        Conversation room = roomOn(HERE);
        actions.choosing().chooseModel(Actor.ADMIN, room.id(), new ModelRef("provider", "model"));
        outcomeOf(prompt(room));
        actions.routing().enter(Actor.ADMIN, room.id(), LAB);

        Conversation moved = actions.conversations().get(room.id());
        assertThat(moved.session()).isNull();
        assertThat(moved.choices()).isEqualTo(Choices.NONE.on(LAB));
    }

    @Test
    void aBusyConversationCannotSwitch() {
        start("ask", LAB);
        lab.freeze();
        Conversation room = roomOn(LAB);
        prompt(room);

        assertThatThrownBy(() -> actions.routing().enter(Actor.ADMIN, room.id(), HERE))
                .hasMessage("BUSY");
    }

    private void start(String approvals, BackendName... defaults) {
        lax.enforces = ToolPolicy.AsConfigured.class::isInstance;
        database = TestDatabase.open(data);
        CoreSettings settings =
                CoreSettings.read(new SettingsReader(Map.of("APPROVALS", approvals, "POLL_MS", "50")), null, List.of());
        List<Backend> all = List.of(backend(HERE, here, true), backend(LAB, lab, false), backend(LAX, lax, true));
        Core core = new Core(
                settings, database, new Backends(all, List.of(defaults)), CoreFixture.UNCONFINED, scheduler("core"));
        core.attach(Conversation.Kind.ROOM, new Transport() {
            @Override
            public ToolPolicy tools(Conversation conversation, Turn turn) {
                return settings.approvals().policy();
            }

            @Override
            public boolean acceptsNotices() {
                return true;
            }

            @Override
            public void ended(Conversation conversation, Turn turn, Outcome outcome, Usage usage) {
                outcomes.put(turn.id(), outcome);
            }
        });
        core.start();
        actions = core.actions();
    }

    private Backend backend(BackendName name, EchoAgent agent, boolean isLocal) {
        return new Backend(name, agent, null, workspace.toString(), List.of(), isLocal, scheduler(name.value()));
    }

    private PooledScheduler scheduler(String name) {
        PooledScheduler scheduler = new PooledScheduler(name, THREADS);
        schedulers.add(scheduler);
        return scheduler;
    }

    /** Null leaves it to the defaults. */
    private Conversation roomOn(BackendName backend) {
        return actions.conversations()
                .create(Conversation.Kind.ROOM, "!" + UUID.randomUUID(), "", new Choices(null, null, null, backend));
    }

    private Turn prompt(Conversation room) {
        return actions.prompting()
                .prompt(Actor.ADMIN, room, UUID.randomUUID().toString(), "hello", List.of(), WhenBusy.REJECT)
                .orElseThrow()
                .turn();
    }

    private Outcome outcomeOf(Turn turn) {
        await().atMost(PATIENCE).until(() -> outcomes.containsKey(turn.id()));
        return outcomes.get(turn.id());
    }
}
