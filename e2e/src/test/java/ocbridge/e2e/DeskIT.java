package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.server.Terminal;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Work that passes between OpenCode's own terminal and a room. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DeskIT {
    private OpenCodeServer openCode;
    private Account bot;
    private Daemon daemon;

    OpenCodeRelease release() {
        return OpenCodeRelease.V2;
    }

    @BeforeAll
    void start() {
        openCode = OpenCodeServer.start(RIG, release(), ShellRule.ASK, MODEL);
        bot = Shared.synapse().register("bot");
        daemon = Shared.withMatrix(Daemon.using(RIG, openCode), bot).set("TERM", "xterm-256color");
        OpenCodeHome.create(RIG, release(), ShellRule.ASK, MODEL).environment().forEach(daemon::set);
        daemon.serve();
    }

    @AfterAll
    void stop() {
        daemon.close();
        openCode.close();
    }

    @Test
    void aRunningSessionIsTakenUpAndItsLaterTurnsReachTheRoomOnce() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        String title = unique("desk");
        String session = openCode.createSession(title);
        openCode.prompt(session, "@bash echo at-the-desk");
        MODEL.awaitEnd("at-the-desk");

        assertThat(chat.provokeNotice("!use " + title)).contains("Going on with", "at work");
        assertThat(Posts.awaitRequest(chat, 1).body()).contains("echo at-the-desk");
        assertThat(chat.ask("!allow")).contains("tool said: at-the-desk");

        String key = unique("later");
        openCode.prompt(session, "@hold " + key);
        chat.awaitNotice("From the terminal: @hold " + key);
        assertThat(chat.provokeNotice("!status")).contains("Running for");
        MODEL.release(key);
        Posts.awaitText(chat, key);
        chat.ask("!run greet Ada");

        daemon.kill();
        for (String prompt : List.of(unique("missed"), unique("missed"))) {
            openCode.prompt(session, prompt);
            MODEL.awaitEnd(prompt);
            Wait.until("the turn to end", () -> !openCode.isActive(session));
        }
        daemon.serve();
        chat.awaitAnswers(6);
        chat.ask("from the phone");

        assertThat(chat.answers()).hasSize(7).doesNotHaveDuplicates();
        assertThat(chat.notices())
                .filteredOn(notice -> notice.contains("From the terminal"))
                .hasSize(4)
                .doesNotHaveDuplicates();
    }

    @Test
    void attachOpensOpenCodesOwnTerminalAtTheRoomsSession() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        chat.ask("marmalade");
        String id = daemon.admin()
                .get("/api/sessions?limit=1")
                .ok()
                .get(0)
                .path("id")
                .asText();

        try (Terminal terminal = daemon.onTerminal("attach", id)) {
            terminal.expect("marmalade").press("typed").expect("typed").press("\r");

            chat.awaitNotice("From the terminal: typed");
            assertThat(chat.awaitAnswers(2)).containsExactly("echo: marmalade", "echo: typed");
        }
        assertThat(daemon.run("attach", "9999").errors()).contains("No conversation has that id");
    }

    @Test
    void anOldSessionIsFoundByItsFirstPromptAndOnlyByThoseWhoWereInIt() {
        Chat chat = RoomKind.PLAIN.openWith(bot);
        chat.ask("Répare la crème brûlée");
        assertThat(chat.provokeNotice("!sessions")).containsPattern("room-\\w+ · Répare la crème");
        assertThat(chat.provokeNotice("!rename « Dessert »")).contains("“Dessert”");
        String session = chat.provokeNotice("!status").replaceFirst("(?s).*Session: (\\S+).*", "$1");
        chat.provokeNotice("!new");
        openCode.prompt(openCode.createSession("Begun here"), "Une île flottante");
        MODEL.awaitEnd("flottante");
        Chat stranger = RoomKind.ENCRYPTED.openWith(bot);
        Chat elsewhere = RoomKind.PLAIN.openWith(bot);

        assertThat(stranger.provokeNotice("!sessions")).doesNotContain("Dessert");
        assertThat(stranger.provokeNotice("!use " + session)).contains("Nothing matches");
        assertThat(stranger.provokeNotice("!sessions ILE")).contains("1. Begun here");
        assertThat(elsewhere.provokeNotice("!sessions CREME repare"))
                .contains("1. Dessert")
                .doesNotContain("Begun here");
        assertThat(elsewhere.provokeNotice("!use 1"))
                .contains("Last prompt: Répare la crème brûlée", "Last answer: echo: Répare");
    }
}
