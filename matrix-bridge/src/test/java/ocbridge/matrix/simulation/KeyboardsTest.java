package ocbridge.matrix.simulation;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ocbridge.common.agent.opencode.ServerInfo.Generation;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Json;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands and mentions as phones send them, in a room with other people. */
class KeyboardsTest extends Simulation {
    private static final RoomId ROOM = new RoomId("!room:example.org");
    private static final UserId COLLEAGUE = new UserId("@colleague:example.org");

    private World world;

    @BeforeEach
    void start() {
        start(Set.of());
    }

    private void start(Set<Integer> crashAt) {
        Map<String, String> settings =
                Map.of("ALLOWED_MXID", ModelHomeserver.USER.value() + "," + COLLEAGUE.value(), "BUSY_POLICY", "queue");
        world = new World(storage, 1, Generation.V2, settings, crashAt);
        world.homeserver.members.add(COLLEAGUE);
        world.pass(ofSeconds(1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"! stop", "Le robot : ! Stop !", "[Le Robot](<https://matrix.to/#/@bot:example.org>) !stop."})
    void aStopIsNotTakenAsAnAnswer(String text) {
        say("Le Robot: question");
        say(text);

        assertThat(said()).contains("🛑 Stopped.").noneMatch(body -> body.contains("answered"));
    }

    @ParameterizedTest
    @CsvSource({"!allow 1., true", "! Allow #1 !, true", "!deny 1., false", "!deny 1 !, false"})
    void aRequestsNumberMayEndASentence(String text, boolean allows) {
        say("Le Robot: command");
        say(text);

        assertThat(said())
                .contains(allows ? "answer to command" : Phrase.TOOL_DENIED.in(Language.EN))
                .contains(allows ? "✅ #1 allowed." : "🚫 #1 denied.");
    }

    @Test
    void aNearMissRunsNothing() {
        say("Le Robot: command");
        say("!alow 1");
        say("!stauts");

        assertThat(said())
                .endsWith(
                        Phrase.DID_YOU_MEAN.in(Language.EN, "!allow"), Phrase.DID_YOU_MEAN.in(Language.EN, "!status"));
        assertThat(world.openCode.requests.effects).isEmpty();
        assertThat(world.openCode.ran).containsExactly("command");
    }

    @Test
    void anEditThatAddsTheMentionCountsOnceWhereverTheDaemonIsKilled() {
        int first = world.steps.taken() + 1;
        editRepeatedly();
        int last = world.steps.taken();

        for (int step = first; step <= last; step++) {
            start(Set.of(step));
            editRepeatedly();
        }
    }

    private void editRepeatedly() {
        EventId original = say("quick");
        edit(ModelHomeserver.USER, original, "quick, still to a person");
        edit(COLLEAGUE, original, "Le Robot: quick, by someone else");
        edit(ModelHomeserver.USER, original, "Le Robot: quick");
        world.settle();
        edit(ModelHomeserver.USER, original, "Le Robot: quick again");
        world.settle();

        assertThat(world.openCode.ran).as(world.steps.trace()).containsExactly("quick");
    }

    @Test
    void anEditOfAMessageThatCountedRunsNothing() {
        edit(ModelHomeserver.USER, say("Le Robot: quick"), "Le Robot: quick again");
        world.settle();

        assertThat(world.openCode.ran).containsExactly("quick");
    }

    @Test
    void aLateMentionCanStillBeEditedWhileItWaits() {
        say("Le Robot: command");
        EventId original = say("quick");
        edit(ModelHomeserver.USER, original, "Le Robot: quick");
        edit(ModelHomeserver.USER, original, "Le Robot: quick again");
        say("!allow 1");
        world.settle();

        assertThat(world.openCode.ran).containsExactly("command", "quick again");
    }

    private EventId say(String text) {
        ObjectNode event = Json.object().put("type", "m.room.message");
        event.putObject("content").put("msgtype", "m.text").put("body", text);
        EventId id = world.homeserver.add(ROOM, ModelHomeserver.USER, event);
        world.pass(ofSeconds(30));
        return id;
    }

    private void edit(UserId sender, EventId original, String text) {
        ObjectNode event = Json.object().put("type", "m.room.message");
        ObjectNode content = event.putObject("content").put("msgtype", "m.text").put("body", "* " + text);
        content.putObject("m.new_content").put("msgtype", "m.text").put("body", text);
        content.putObject("m.relates_to").put("rel_type", "m.replace").put("event_id", original.value());
        world.homeserver.add(ROOM, sender, event);
        world.pass(ofSeconds(1));
    }

    private List<String> said() {
        return world.homeserver.botMessages(ROOM);
    }
}
