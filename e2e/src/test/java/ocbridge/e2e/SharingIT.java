package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.turtle.TurtleClient;
import org.junit.jupiter.api.Test;

class SharingIT extends Sharing {
    @Override
    OpenCodeServer openCode() {
        return Shared.openCode();
    }

    @Test
    void aMemberCannotInviteTheBotOrGiveAnOwnersCommands() {
        String own = member.createRoom(NewRoom.plain("own"));
        member.invite(own, bot.id());
        Chat owner = roomWith(member);
        Chat guest = owner.as(member);
        assertThat(member.membership(own, bot.id())).isEqualTo("invite");

        assertThat(List.of(
                        "!get a",
                        "!diff",
                        "!changes",
                        "!new",
                        "!sessions",
                        "!merge",
                        "!undo",
                        "!away go",
                        "!schedule in 1h go",
                        "!listen mentions",
                        "!compact"))
                .allSatisfy(command -> assertThat(guest.provokeNotice(command)).contains("Only an owner"));
        guest.ask(ScriptedModel.saying("[it](README.md)"));
        Wait.until(
                "the refusal",
                () -> guest.fromBot().get(guest.fromBot().size() - 1).body(),
                last -> last.contains("Only an owner can fetch"));
    }

    @Test
    void anOwnersAlwaysDoesNotCoverAMember() {
        Account asking = Shared.synapse().register("bot");
        try (Daemon strict = Shared.newDaemon(asking)
                .set("MEMBER_MXID", member.account().id())
                .serve()) {
            Chat owner = RoomKind.PLAIN.openWith(asking);
            owner.user().invite(owner.room(), member.account().id());
            member.join(owner.room());
            owner.provokeNotice("!listen all");
            Posts.provokeRequest(owner, "@bash echo one", 1);
            owner.ask("!always");

            Posts.provokeRequest(owner.as(member), "@bash echo two", 2);
            owner.as(member).say("!stop");
            owner.awaitNotice("Stopped");
            assertThat(owner.ask("@bash echo three")).contains("tool said: three");
            assertThat(strict.run("audit").output())
                    .containsPattern("granted .*echo three")
                    .containsPattern("always .*echo one");
        }
    }

    @Test
    void aBudgetWarnsThenStopsTheRunningTurnAndRefusesTheNext() {
        Chat guest = roomWith(thrifty).as(thrifty);
        String look = "@tool glob {\"pattern\": \"none\"}";
        guest.ask("@steps " + String.join(" @then ", Collections.nCopies(23, look)));
        assertThat(guest.awaitNotice("used."))
                .contains("The daily budget of " + thrifty.account().id(), "of $0.0040");

        guest.say("@steps " + String.join(" @then ", Collections.nCopies(6, look)) + " @then @question");
        assertThat(guest.awaitNotice("is used up")).contains("midnight (Asia/Tokyo)", "is stopped");
        guest.awaitNotice("Stopped");
        String refused = unique("refused");
        assertThat(guest.provokeNotice(refused)).contains("is used up");
        assertThat(MODEL.runsOf(refused)).isEmpty();
        assertThat(guest.as(Shared.plainUser()).ask("hello")).contains("echo: hello");
        assertThat(guest.provokeNotice("!usage"))
                .contains("By model", thrifty.account().id())
                .doesNotContain(Shared.plainUser().account().id());
    }

    @Test
    void aSubagentsCostIsCharged() {
        Chat owner = RoomKind.ENCRYPTED.openWith(bot);
        owner.ask("@subagent");

        Wait.until(
                "four model calls to be charged",
                () -> owner.provokeNotice("!usage"),
                usage -> usage.contains(owner.user().account().id() + ": $0.0006"));
    }

    @Test
    void aTokensOwnBudgetMakesItRateLimited() {
        String token = daemon.run("token", "add", "quarry", "--daily-budget", "0.0001")
                .output()
                .strip();
        TurtleClient turtle = new TurtleClient(new Http(daemon.url()).bearer(token));
        assertThat(turtle.ask("hello").field("reply")).isEqualTo("echo: hello");

        Http.Response refused = turtle.ask("again");
        assertThat(refused.field("code")).isEqualTo("rate_limited");
        assertThat(refused.headers().firstValueAsLong("Retry-After").orElseThrow())
                .isBetween(1L, 86_400L);
        assertThat(TurtleClient.of(daemon).ask("hello").status()).isEqualTo(200);
    }

    @Test
    void aRoutineAndAScriptPromptARoomOnce() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        assertThat(chat.provokeNotice("!schedule dans 2 secondes : dis bonjour"))
                .contains("once", "next on", "(Asia/Tokyo)");
        assertThat(chat.awaitAnswers(1)).containsExactly("echo: dis bonjour");

        String id = Approvals.naming(
                        chat.room(), daemon.admin().get("/api/sessions").ok())
                .path("id")
                .asText();
        String prompt = unique("nightly");
        assertThat(daemon.run("sessions", "prompt", id, "--key", "build-7", prompt)
                        .output())
                .contains("Accepted");
        assertThat(chat.awaitAnswers(2)).endsWith("echo: " + prompt);
        assertThat(chat.awaitNotice("From a script")).contains(prompt);
        String route = "/api/sessions/" + id + "/prompt";
        assertThat(daemon.admin()
                        .post(route, Json.object().put("prompt", prompt).put("requestKey", "build-7"))
                        .field("repeated"))
                .isEqualTo("true");
        assertThat(daemon.admin().post(route, Json.object()).status()).isEqualTo(400);
        assertThat(MODEL.runsOf(prompt)).hasSize(1);
    }

    @Test
    void theConsoleManagesRoutinesAndShowsUsageAndDecisions() {
        Chat owner = roomWith(member);
        Posts.provokeRequest(owner.as(member), "@bash echo '<b>audited</b>'", 1);
        owner.ask("!allow");
        try (AdminBrowser browser = new AdminBrowser()) {
            Page page = browser.signIn(daemon);
            page.getByText("Usage and approvals").click();
            PlaywrightAssertions.assertThat(page.locator("#spent"))
                    .containsText(member.account().id());
            PlaywrightAssertions.assertThat(page.locator("#audit .row").first())
                    .containsText(Pattern.compile(
                            "<b>audited</b>.*Allowed by "
                                    + owner.user().account().id(),
                            Pattern.DOTALL));
            AdminBrowser.photograph(page, "usage");

            page.locator("main > header a").click();
            AdminBrowser.button(page, "New conversation").click();
            page.locator("#heading").getByText("Routines").click();
            page.getByLabel("When").fill("every weekday at 08:00");
            page.getByLabel("Prompt").fill("Run the <tests>");
            AdminBrowser.button(page, "Schedule").click();
            PlaywrightAssertions.assertThat(page.locator("#routines")).containsText("Run the <tests>");
            AdminBrowser.photograph(page, "routines");
            page.navigate(daemon.consoleUrl() + "/routines");
            AdminBrowser.button(page, "Remove").click();
            PlaywrightAssertions.assertThat(page.locator("#routines")).containsText("No routine yet");
            assertThat(browser.errors).isEmpty();
        }
    }
}
