package ocbridge.e2e;

import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.fault.Fault;
import ocbridge.e2e.fault.FaultyProxy;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.Terminal;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FirstUpIT {
    private static final String OFFER = "Set up Matrix now?";

    private final Daemon daemon = Shared.newDaemon().unset("PROXY_TOKEN");

    @BeforeEach
    void haveNoSettingsFile() throws IOException {
        Files.delete(daemon.envFile());
    }

    @Test
    void eachWrongAnswerIsAskedAgainAndTheBotThenAnswers() {
        Account bot = register("it's #1 $HOME é\\n");
        String person = Shared.plainUser().account().id();
        String nobody = person.replace("@", "@nobody");
        try (FaultyProxy website = new FaultyProxy(Shared.synapse());
                Terminal terminal = daemon.onTerminal("up")) {
            String delegation = "{\"m.homeserver\": {\"base_url\": \"%s\"}}".formatted(bot.homeserverUrl());
            website.inject(request -> request.path().startsWith("/.well-known/"), Fault.Refuse.json(200, delegation));
            website.inject(request -> true, new Fault.Refuse(404, "text/html", "Not found"));
            terminal.expect(OFFER).type("y");
            terminal.expect("Homeserver, ").type(bot.homeserverUrl() + "/wrong").expect("Check MATRIX_HOMESERVER_URL");
            terminal.expect("Homeserver, ").type(website.url()).expect("is at " + bot.homeserverUrl());
            terminal.expect("The bot's id").type("bot").expect("A Matrix id looks like");
            terminal.expect("The bot's id").type(nobody).expect("knows no " + nobody);
            terminal.expect("The bot's id").type(bot.id());
            terminal.expect("Its password").type("hunter2").expect("Cannot log in");
            terminal.expect("Its password").type(bot.password());
            terminal.expect("Who may use").type(bot.id()).expect("not the bot itself");
            terminal.expect("Who may use").type(person + ", " + nobody).expect("knows no " + nobody);
            terminal.expect("Who may use").type(person).expect("invite " + bot.id());

            assertThat(RoomKind.PLAIN.openWith(bot).ask("hello")).isEqualTo("echo: hello");
            assertThat(daemon.envFile()).content().contains(bot.homeserverUrl());
            assertThat(terminal.screen()).doesNotContain("hunter2", "$HOME");
            assertThat(new PlainUser(bot).api().get("/devices").ok().path("devices"))
                    .as("the daemon's and this test's")
                    .hasSize(2);
        }
    }

    @Test
    void anEmptyAnswerLeavesMatrixOff() {
        try (Terminal terminal = daemon.onTerminal("up")) {
            terminal.expect(OFFER)
                    .type("y")
                    .expect("Homeserver, ")
                    .type(Shared.synapse().url());
            terminal.expect("The bot's id").type("").expect("ocbridge is up");

            assertThat(daemon.envFile()).content().contains("PROXY_TOKEN").doesNotContain("MATRIX");
        }
    }

    @Test
    void withNoTerminalNothingIsAsked() {
        try (daemon) {
            assertThat(Wait.until("the welcome", daemon.up()::log, log -> log.contains("ocbridge is up")))
                    .doesNotContain(OFFER);
        }
    }

    private static Account register(String password) {
        String url = Shared.synapse().url();
        ObjectNode request = Json.object()
                .put("username", unique("bot"))
                .put("password", password)
                .put("inhibit_login", true);
        request.putObject("auth").put("type", "m.login.dummy");
        return new Account(
                url, new Http(url).post("/_matrix/client/v3/register", request).field("user_id"), password);
    }
}
