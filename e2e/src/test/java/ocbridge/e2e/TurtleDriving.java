package ocbridge.e2e;

import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Child;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.CoalVein;
import ocbridge.e2e.turtle.Turtle;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** An agent drives the real Lua program, on the world double, through a real OpenCode that is configured to allow everything. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class TurtleDriving {
    static final String SPIN = "@tool turtle_act {\"steps\": [{\"action\": \"turnLeft\", \"times\": 900}]}";

    Account bot;
    Daemon daemon;
    Turtle turtle;
    Child serving;
    String name;

    abstract Daemon newDaemon();

    @BeforeAll
    void start() {
        bot = Shared.synapse().register("bot");
        daemon = Shared.withMatrix(newDaemon(), bot)
                .set("POLL_MS", 500)
                .withTurtleActions()
                .serve();
    }

    @BeforeEach
    void placeTurtle() {
        name = unique("digger");
        turtle = Turtle.connectedTo(RIG, daemon).in(CoalVein.WORLD);
    }

    @AfterEach
    void removeTurtle() {
        if (serving != null) {
            serving.close();
        }
    }

    @AfterAll
    void stop() {
        daemon.close();
    }

    @Test
    void anEncryptedRoomMinesAVeinCraftsAndReturns() {
        Chat chat = drive(RoomKind.ENCRYPTED);

        assertThat(chat.ask("@tool turtle_state"))
                .contains("\"front\":\"minecraft:coal_ore\"", "\"origin\":\"start\"", "<untrusted>");
        assertThat(chat.ask(CoalVein.MINE)).contains("The order is done", "\"name\":\"minecraft:torch\",\"count\":12");
        assertThat(turtle.world().at("/turtle/z").asInt()).isZero();
        assertThat(turtle.world().path("blocks").toString()).doesNotContain("coal_ore");
        assertThat(chat.ask("@tool turtle_act {\"steps\": [{\"action\": \"down\"}, {\"action\": \"up\"}]}"))
                .contains("stopped at a failure", "Movement obstructed");

        Chat other = RoomKind.PLAIN.openWith(bot);
        assertThat(other.provokeNotice("!turtle " + name)).contains("Another conversation drives");
        assertThat(other.ask("@tool turtle_state")).contains("tool unavailable");
        assertThat(chat.provokeNotice("!Turtle off")).contains("is free");
        assertThat(chat.ask("@tool turtle_state")).containsAnyOf("tool unavailable", "No such tool available");
    }

    @Test
    void aProgramAndAnEditAreAskedForInTheRoom() {
        Chat chat = drive(RoomKind.PLAIN);
        String run = "@tool turtle_run {\"program\": \"turtle.up() print(turtle.getFuelLevel() + 1000)\"}";

        assertThat(Posts.provokeRequest(chat, run, 1).body())
                .contains("turtle.up() print")
                .doesNotContain("!always");
        assertThat(chat.ask("!deny 1 too high")).contains("not approved");
        assertThat(turtle.world().path("log")).isEmpty();
        Posts.provokeRequest(chat, run, 2);
        assertThat(chat.ask("!allow")).contains("The order is done", "1499");

        assertThat(Posts.provokeRequest(chat, "@write " + unique("note") + " hello", 3)
                        .body())
                .doesNotContain("!always");
        chat.say("!stop");
        chat.awaitNotice("Stopped");
    }

    Chat drive(RoomKind kind) {
        serving = turtle.start("label set " + name, "opencc --serve");
        Chat chat = kind.openWith(bot);
        Wait.until("the turtle to be listed", () -> chat.provokeNotice("!turtles"), list -> list.contains(name));
        assertThat(chat.provokeNotice("!turtle " + name)).contains("now drives " + name);
        return chat;
    }

    void awaitActions(int count) {
        Wait.until("the turtle to act", () -> turtle.world().path("log").size(), done -> done >= count);
    }
}
