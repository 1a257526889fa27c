package ocbridge.common.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import ocbridge.common.Core;
import ocbridge.common.CoreFixture;
import ocbridge.common.ManualScheduler;
import ocbridge.common.TestDatabase;
import ocbridge.common.actor.Actor;
import ocbridge.common.actor.Roles;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.away.AwaySettings;
import ocbridge.common.budget.SpendingStore;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Declined;
import ocbridge.common.request.Request;
import ocbridge.common.schedule.Routines;
import ocbridge.common.settings.SettingsReader;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.WhenBusy;
import ocbridge.common.turtle.Holding;
import ocbridge.common.turtle.TurtleControl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The table of roles by actions. No agent answers, so an action that is let through may fail in any other way. */
class RightsTest {
    private static final Actor OWNER = Actor.matrixUser("@owner:example.org");
    private static final Actor MEMBER = Actor.matrixMember("@member:example.org");

    @TempDir
    Path folder;

    private Database database;
    private Actions actions;
    private Conversation room;
    private Map<Right, List<Consumer<Actor>>> table;

    @BeforeEach
    void open() {
        database = TestDatabase.open(folder);
        ManualScheduler scheduler = new ManualScheduler();
        Core core = CoreFixture.unstarted(database, Map.of(), scheduler);
        actions = core.actions();
        room = actions.conversations().create(Conversation.Kind.ROOM, "room", "", Choices.NONE);
        AwayRuns away = new AwayRuns(core, database, scheduler, AwaySettings.read(new SettingsReader(Map.of())), null);
        Routines routines = new Routines(core, away, Roles.NOBODY, database, scheduler, ZoneId.of("UTC"));
        Holding turtles = TurtleControl.attach(core, database, scheduler, Runnable::run, "unused")
                .holding();
        Request question = new Request(
                1,
                room.id(),
                1,
                "id",
                null,
                null,
                null,
                new Ask.Questions(List.of(new Ask.Question("", "Which?", List.of(), false))),
                List.of(),
                null,
                "",
                false,
                Instant.EPOCH);

        table = new EnumMap<>(Right.class);
        table.put(
                Right.DECIDE,
                List.of(
                        who -> actions.deciding().allow(who, question),
                        who -> actions.deciding().always(who, question),
                        who -> actions.deciding().deny(who, question, "")));
        table.put(
                Right.ANSWER_OWNER,
                List.of(who -> actions.deciding().answer(who, question, List.of("edit everything"))));
        table.put(Right.STOP_OTHERS, List.of(who -> {
            prompt(Actor.ADMIN);
            actions.stopping().stop(who, room);
        }));
        table.put(
                Right.SWITCH,
                List.of(
                        who -> actions.projects().enter(who, room.id(), null),
                        who -> actions.routing().enter(who, room.id(), BackendName.OPENCODE),
                        who -> actions.choosing().chooseModel(who, room.id(), new ModelRef("a", "b")),
                        who -> actions.choosing().chooseAgent(who, room.id(), "plan")));
        table.put(
                Right.SESSION,
                List.of(
                        who -> actions.sessions().all(who, room),
                        who -> actions.stopping().reset(who, room),
                        who -> actions.resuming().rename(who, room, "title"),
                        who -> actions.prompting().compact(who, room, "compact")));
        table.put(Right.RUN, List.of(who -> actions.prompting().run(who, room, "run", null, "")));
        table.put(
                Right.FETCH,
                List.of(
                        who -> actions.folders().locateToFetch(who, room),
                        who -> actions.reviewing().work(who, room),
                        who -> actions.undoing().lastChanges(who, room)));
        table.put(
                Right.MERGE,
                List.of(
                        who -> actions.branching().plan(who, room, "name"),
                        who -> actions.reviewing().commit(who, room, "message"),
                        who -> actions.reviewing().merge(who, room),
                        who -> actions.reviewing().resolutionPrompt(who, room),
                        who -> actions.branching().showLoss(who, room),
                        who -> actions.branching().discard(who, room)));
        table.put(
                Right.UNDO,
                List.of(
                        who -> actions.undoing().planUndo(who, room, 1, false),
                        who -> actions.undoing().planRedo(who, room, false)));
        table.put(Right.AWAY, List.of(who -> away.planner().plan(who, room, "", "ticket")));
        table.put(
                Right.SCHEDULE,
                List.of(
                        who -> routines.add(who, room, "in 1h go"),
                        who -> routines.resume(who, room, 1),
                        who -> routines.remove(who, room, 1)));
        table.put(Right.DRIVE, List.of(who -> turtles.take(who, room, 1), who -> turtles.release(who, room)));
    }

    @AfterEach
    void close() {
        database.close();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SEE_ALL_USAGE")
    void aMemberIsRefusedWhatAnOwnerAndTheAdminMayDo(Right right) {
        assertThat(table.get(right)).isNotEmpty().allSatisfy(action -> {
            assertThat(refusalOf(action, MEMBER)).isEqualTo(right);
            assertThat(refusalOf(action, OWNER)).isNull();
            assertThat(refusalOf(action, Actor.ADMIN)).isNull();
        });
    }

    @Test
    void aMemberPromptsAndStopsOnlyTheirOwnTurns() {
        Turn owners = prompt(OWNER);
        prompt(MEMBER);

        assertThat(actions.stopping().stop(MEMBER, room)).isEqualTo(new Stopping.Result.Turns(false, 1));
        assertThat(actions.turns().unfinished(room.id())).containsExactly(owners);
    }

    @Test
    void aMemberSeesOnlyTheirOwnSpending() {
        SpendingStore spending = actions.accounting().budgets().spending();
        spending.add(new SpendingStore.Charge(OWNER.name(), "/secret", "model", 2, false));
        spending.add(new SpendingStore.Charge(MEMBER.name(), "/shared", "model", 1, false));

        assertThat(actions.accounting().usage(OWNER).total().today().amount()).isEqualTo(3);
        assertThat(actions.accounting().usage(MEMBER).toString())
                .contains("/shared")
                .doesNotContain("/secret", OWNER.name());
    }

    private Turn prompt(Actor actor) {
        return actions.prompting()
                .prompt(actor, room, UUID.randomUUID().toString(), "go", List.of(), WhenBusy.QUEUE)
                .orElseThrow()
                .turn();
    }

    private static Right refusalOf(Consumer<Actor> action, Actor actor) {
        return catchThrowable(() -> action.accept(actor)) instanceof Declined declined
                        && declined.reason().wording() instanceof Right right
                ? right
                : null;
    }
}
