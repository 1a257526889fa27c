package ocbridge.common.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ocbridge.common.CoreFixture;
import ocbridge.common.TestDatabase;
import ocbridge.common.actor.Actor;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.storage.Database;
import ocbridge.common.token.TurtleTokens;
import ocbridge.common.turn.WhenBusy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionTableTest {
    @TempDir
    Path folder;

    private Database database;
    private Actions actions;
    private ConversationStore conversations;
    private Instant now = Instant.parse("2100-01-01T00:00:00Z");

    @BeforeEach
    void open() {
        database = TestDatabase.open(folder);
        actions = CoreFixture.unstarted(database, Map.of()).actions();
        conversations = new ConversationStore(database, () -> now);
    }

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void whatIsBusyLeadsEveryPageAndIsCounted() {
        prompt(room("Old"));
        IntStream.rangeClosed(1, 4).forEach(number -> room("New " + number));

        assertThat(names(actions.table().page("", 1, 3))).containsExactly("Old", "New 4", "New 3", "New 2");
        assertThat(names(actions.table().page("", 2, 3))).containsExactly("Old", "New 1");
        assertThat(actions.table().page("nothing", 1, 3).running()).isOne();
    }

    @Test
    void aPagePastTheEndIsTheLastOne() {
        assertThat(actions.table().page("", 5, 2).number()).isOne();
        List.of("a", "b", "c", "d").forEach(this::room);

        SessionTable.Page page = actions.table().page("", Integer.MAX_VALUE, 2);

        assertThat(names(page)).containsExactly("b", "a");
        assertThat(page.number()).isEqualTo(2);
        assertThat(page.hasMore()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "equipe, Équipe d’été",
        "ÉQUIPE D'ETE, Équipe d’été",
        "ete equ, Équipe d’été",
        "coeur, Cœur",
        "cöeur, Cœur",
        "queued, Cœur",
        "en file, Cœur",
        "idle, Équipe d’été",
        "salon au repos, Équipe d’été"
    })
    void searchIgnoresAccentsAndTakesStates(String search, String name) {
        room("Équipe d’été");
        prompt(room("Cœur"));

        assertThat(names(actions.table().page(search, 1, 25))).containsExactly(name);
    }

    @Test
    void aNumberFindsItsTurtleBeforeThoseThatMerelyContainIt() {
        add(Conversation.Kind.TURTLE, "a", TurtleTokens.SHARED_OWNER, "Turtle 57");
        add(Conversation.Kind.TURTLE, "b", TurtleTokens.SHARED_OWNER, "Turtle 157");
        add(Conversation.Kind.TURTLE, "c57c", TurtleTokens.SHARED_OWNER, "Turtle 8");
        add(Conversation.Kind.TURTLE, "d", TurtleTokens.SHARED_OWNER, "Turtle 9");

        assertThat(names(actions.table().page("57", 1, 25))).containsExactly("Turtle 57", "Turtle 157", "Turtle 8");
        assertThat(actions.table().entries("57", 25, 0))
                .as("scripts keep the order of use")
                .extracting(SessionTable.Entry::name)
                .containsExactly("Turtle 8", "Turtle 157", "Turtle 57");
    }

    @Test
    void turtlesOfOneNameAreToldApartByTheirTokens() {
        TurtleTokens tokens = new TurtleTokens(database);
        tokens.add(new TurtleTokens.Wanted("quarry", 0, 0, null), now);
        add(Conversation.Kind.TURTLE, "a", tokens.list().get(0).owner(), "Turtle 33");
        add(Conversation.Kind.TURTLE, "b", TurtleTokens.SHARED_OWNER, "Turtle 33");

        assertThat(actions.table().entries("", 25, 0))
                .extracting(SessionTable.Entry::token)
                .containsExactly("PROXY_TOKEN", "quarry");
        assertThat(actions.table().page("33 quarry", 1, 25).rows())
                .extracting(SessionTable.Entry::address)
                .containsExactly("a");
    }

    private ConversationId room(String name) {
        return add(Conversation.Kind.ROOM, "!" + now.getEpochSecond(), "", name);
    }

    private ConversationId add(Conversation.Kind kind, String address, String owner, String name) {
        now = now.plusSeconds(1);
        ConversationId id = conversations.open(kind, address, owner).id();
        conversations.relabel(id, name);
        return id;
    }

    private void prompt(ConversationId id) {
        actions.prompting()
                .prompt(
                        Actor.matrixUser("@user:example.org"),
                        conversations.get(id),
                        "$1",
                        "hello",
                        List.of(),
                        WhenBusy.REJECT);
    }

    private static List<String> names(SessionTable.Page page) {
        return page.rows().stream().map(SessionTable.Entry::name).toList();
    }
}
