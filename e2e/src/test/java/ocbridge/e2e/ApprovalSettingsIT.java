package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ocbridge.e2e.Shared.RoomKind;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A French bot that trusts reactions and gets no events, on an OpenCode whose own configuration asks. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ApprovalSettingsIT {
    private OpenCodeServer openCode;
    private Account bot;
    private Daemon daemon;

    OpenCodeRelease release() {
        return OpenCodeRelease.V2;
    }

    @BeforeAll
    void startServers() {
        openCode = OpenCodeServer.start(RIG, release(), ShellRule.ASK, MODEL);
        bot = Shared.synapse().register("bot");
        daemon = Shared.withMatrix(Daemon.using(RIG, openCode), bot)
                .set("POLL_MS", 500)
                .set("BRIDGE_LANG", "fr")
                .set("OPENCODE_EVENTS", false)
                .set("MATRIX_REACTION_APPROVALS", true)
                .serve();
    }

    @AfterAll
    void stopServers() {
        daemon.close();
        openCode.close();
    }

    @Test
    void aThumbAllowsASubagentInAnEncryptedRoom() {
        Chat chat = RoomKind.ENCRYPTED.openWith(bot);
        TimelineEvent request = Posts.provokeRequest(chat, "@subagent", 1);
        assertThat(request.body()).contains("Un sous-agent veut exécuter", "echo hi");

        Posts.react(chat, request, "👍");

        Posts.awaitText(chat, "tool said: hi");
    }

    /** Last, since it leaves the daemon with a timeout that no answer could beat. */
    @Test
    @Order(Integer.MAX_VALUE)
    void afterAKillAnOpenRequestTakesItsAnswerAnEarlyAnswerDecidesNothingAndSilenceDenies() {
        Chat answered = RoomKind.PLAIN.openWith(bot);
        Chat early = RoomKind.PLAIN.openWith(bot);
        String word = unique("word");
        String name = unique("file");
        Posts.provokeRequest(answered, "@bash echo " + word, 1);

        daemon.kill();
        answered.say("!allow");
        early.say("@bash touch " + name);
        early.say("!allow");
        daemon.start();

        Posts.awaitText(answered, "tool said: " + word);
        Posts.awaitRequest(early, 1);
        daemon.set("APPROVAL_TIMEOUT_MS", 1000).restart();
        early.awaitNotice("#1 est resté sans réponse");
        early.awaitNotice("une demande de l’agent a été refusée");
        assertThat(openCode.workspace().resolve(name)).doesNotExist();
        assertThat(answered.answers()).as("one request and one answer").hasSize(2);
        assertThat(Posts.awaitEdit(early, "jetons")).contains("Échec après");
    }

    /** The daemon is down meanwhile, and may then find either the answer or the loss first. */
    @ParameterizedTest(name = "killed: {0}")
    @ValueSource(booleans = {true, false})
    void answersToRequestsThatDiedWithOpenCodeEachGetOneTrueNotice(boolean killed) {
        Chat allowed = RoomKind.PLAIN.openWith(bot);
        Chat asked = RoomKind.PLAIN.openWith(bot);
        Chat silent = RoomKind.PLAIN.openWith(bot);
        String name = unique("file");
        allowed.say("@bash touch " + name);
        asked.say("@question");
        silent.say("@bash touch " + name);
        List.of(allowed, asked, silent).forEach(chat -> Posts.awaitRequest(chat, 1));

        daemon.kill();
        if (killed) {
            openCode.kill();
        } else {
            openCode.terminate();
        }
        allowed.say("!allow");
        asked.say("!answer 1 2");
        openCode.start();
        daemon.start();

        for (Chat chat : List.of(allowed, asked, silent)) {
            chat.awaitNotice("Le tour a été coupé");
            assertThat(chat.ask("encore")).isEqualTo("echo: encore");
        }
        assertThat(List.of(allowed, asked))
                .allSatisfy(chat -> assertThat(aboutTheRequest(chat))
                        .singleElement()
                        .asString()
                        .containsAnyOf("restée sans effet", "Aucune demande"));
        assertThat(aboutTheRequest(silent)).isEmpty();
        assertThat(openCode.workspace().resolve(name)).doesNotExist();
    }

    private static List<String> aboutTheRequest(Chat chat) {
        return chat.notices().stream()
                .filter(notice -> notice.contains("#1") || notice.contains("demande"))
                .toList();
    }
}
