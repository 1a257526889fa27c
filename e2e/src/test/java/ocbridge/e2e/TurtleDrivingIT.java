package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.time.Duration;
import java.util.regex.Pattern;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.server.Daemon;
import org.junit.jupiter.api.Test;

class TurtleDrivingIT extends TurtleDriving {
    @Override
    Daemon newDaemon() {
        return Shared.newDaemon();
    }

    @Test
    void onlyAPromptWithActMovesItsTurtleAndThePlayerApprovesPrograms() {

        assertThat(turtle.type("opencc --act @tool turtle_state").unwrapped().replace(" ", ""))
                .contains("minecraft:coal_ore");
        assertThat(turtle.type("opencc @tool turtle_state").unwrapped()).contains("tool unavailable");
        assertThat(turtle.type("opencc --act @bash id").unwrapped()).contains("tool unavailable");

        assertThat(turtle.type("opencc --act", "@tool turtle_run {\"program\": \"turtle.up()\"}", "y")
                        .unwrapped())
                .contains("turtle.up()", "The order is done");
        assertThat(turtle.world().at("/turtle/y").asInt()).isEqualTo(65);
    }

    @Test
    void stopHaltsItAndTheAgentIsToldHowFarItGot() {
        turtle.withTick(Duration.ofMillis(10));
        Chat chat = drive(RoomKind.PLAIN);
        chat.say(SPIN);
        awaitActions(2);
        chat.say("!stop");
        chat.awaitNotice("Stopped");

        assertThat(chat.ask("@tool turtle_state"))
                .contains(
                        "The order was stopped",
                        "\"actions\":" + turtle.world().path("log").size() + ",");
        assertThat(turtle.world().path("log").size()).isLessThan(900);
    }

    @Test
    void neitherAKillOfTheDaemonNorOfTheTurtleRepeatsAnAction() {
        turtle.withTick(Duration.ofMillis(10));
        Chat chat = drive(RoomKind.PLAIN);
        chat.say(SPIN.replace("900", "40"));
        awaitActions(2);
        daemon.kill();
        daemon.serve();
        chat.awaitAnswers(1);
        assertThat(chat.ask(SPIN)).contains("This call was NOT carried out");
        int before = turtle.world().path("log").size();
        assertThat(before).isBetween(2, 40);

        chat.say(SPIN);
        awaitActions(before + 2);
        serving.kill();
        int atDeath = turtle.world().path("log").size();
        serving = turtle.start("label set " + name);
        assertThat(chat.awaitAnswers(3).get(2)).contains("rebooted or unloaded");
        assertThat(turtle.world().path("log")).hasSize(atDeath);
    }

    @Test
    void theConsoleShowsGivesAndStopsIt() {
        turtle.withTick(Duration.ofMillis(10));
        drive(RoomKind.PLAIN).provokeNotice("!turtle off");
        try (AdminBrowser browser = new AdminBrowser()) {
            Page page = browser.signIn(daemon);
            AdminBrowser.button(page, "New conversation").click();
            page.getByRole(
                            AriaRole.LINK,
                            new Page.GetByRoleOptions().setName("Turtles").setExact(true))
                    .click();
            Locator card = page.locator(".turtle").filter(new Locator.FilterOptions().setHasText(name));
            PlaywrightAssertions.assertThat(card)
                    .containsText(Pattern.compile("fuel 500.*minecraft:stick.*minecraft:coal_ore", Pattern.DOTALL));
            card.getByText("Drive it").click();
            PlaywrightAssertions.assertThat(card).containsText("Driven by");
            AdminBrowser.photograph(page, "turtles");
            String turtles = page.url();

            page.locator("main > header a").click();
            page.locator("#prompt").fill(SPIN);
            AdminBrowser.button(page, "Send").click();
            awaitActions(2);
            page.navigate(turtles);
            card.getByText("Stop").click();
            PlaywrightAssertions.assertThat(page.locator("#result")).containsText("Stopped");
            card.getByText("Driven by").click();
            PlaywrightAssertions.assertThat(page.locator("#heading .state")).containsText("idle");
            page.locator("#prompt").fill("@tool turtle_state");
            AdminBrowser.button(page, "Send").click();
            PlaywrightAssertions.assertThat(page.locator(".answer").last()).containsText("The order was stopped");
            assertThat(turtle.world().path("log").size()).isLessThan(900);
            assertThat(browser.errors).isEmpty();
        }
    }
}
