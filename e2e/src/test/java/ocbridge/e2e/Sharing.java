package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** An owner and a member in one room, on an OpenCode that asks for nothing, with approvals left to it. One model call costs $0.00014. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Sharing {
    Account bot;
    Daemon daemon;
    PlainUser member;
    PlainUser thrifty;

    abstract OpenCodeServer openCode();

    @BeforeAll
    void start() {
        bot = Shared.synapse().register("bot");
        member = new PlainUser(Shared.synapse().register("member"));
        thrifty = new PlainUser(Shared.synapse().register("member"));
        daemon = Shared.withMatrix(Daemon.using(RIG, openCode()), bot)
                .set("POLL_MS", 500)
                .set("APPROVALS", "opencode")
                .set("TIME_ZONE", "Asia/Tokyo")
                .set(
                        "MEMBER_MXID",
                        member.account().id() + ", " + thrifty.account().id())
                .set("DAILY_BUDGET", "0.004")
                .serve();
    }

    @AfterAll
    void stop() {
        daemon.close();
    }

    @Test
    void aMembersEditAsksTheOwnerWhoseOwnEditsStillDoNot() {
        Chat owner = roomWith(member);
        String name = unique("note");
        assertThat(owner.ask("@write " + unique("note") + " free")).contains("tool said");

        TimelineEvent request = Posts.provokeRequest(owner.as(member), "@write " + name + " asked", 1);
        assertThat(request.body())
                .contains("for the member `" + member.account().id())
                .doesNotContain("!always");
        assertThat(request.content().at("/m.mentions/user_ids").toString())
                .contains(owner.user().account().id());
        assertThat(owner.as(member).provokeNotice("!allow 1"))
                .contains("Only an owner can allow", owner.user().account().id());
        Posts.react(owner.as(member), request, "👍");
        assertThat(owner.as(member).provokeNotice("!status")).doesNotContain("#1 allowed");
        assertThat(openCode().workspace().resolve(name)).doesNotExist();
        assertThat(owner.ask("!allow 1")).contains("tool said");

        assertThat(owner.ask("@write " + unique("note") + " free")).contains("tool said");
        JsonNode entry =
                Approvals.naming(name, Json.parse(daemon.run("audit", "--json").output()));
        assertThat(List.of("decision", "decidedBy", "promptedBy"))
                .map(field -> entry.path(field).asText())
                .containsExactly(
                        "allowed", owner.user().account().id(), member.account().id());
    }

    @Test
    void aMembersSteerMakesTheEditThatFollowsAsk() {
        Chat owner = roomWith(member);
        String key = unique("held");
        String name = unique("note");
        owner.say("@hold " + key);
        MODEL.awaitRun(key);
        assertThat(owner.as(member).provokeNotice("!stop")).contains("Only an owner can stop");
        owner.as(member).provokeNotice("!steer @write " + name + " steered");
        MODEL.release(key);

        assertThat(Posts.awaitRequest(owner, 1).body())
                .contains(name, member.account().id());
        assertThat(openCode().workspace().resolve(name)).doesNotExist();
        owner.say("!stop");
        owner.awaitNotice("Stopped");
    }

    Chat roomWith(PlainUser guest) {
        Chat owner = RoomKind.PLAIN.openWith(bot);
        owner.user().invite(owner.room(), guest.account().id());
        guest.join(owner.room());
        owner.provokeNotice("!listen all");
        return owner;
    }
}
