package ocbridge.common.agent.acp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import ocbridge.common.CoreFixture;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.ModelChoice;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.acp.connection.ConnectionEnd;
import ocbridge.common.agent.acp.connection.RpcException;
import ocbridge.common.agent.acp.journal.Journal;
import ocbridge.common.agent.acp.turn.PromptBlocks;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import org.junit.jupiter.api.Test;

class AcpSessionsTest extends AcpFixture {
    private static final String OFFERS = """
            {'modes': {'currentModeId': 'yolo', 'availableModes': [{'id': 'default'}, {'id': 'plan'}, {'id': 'yolo'}]},
             'configOptions': [{'id': 'llm', 'category': 'model', 'currentValue': 'small',
               'options': [{'group': 'g', 'options': [{'value': 'small'}, {'value': 'acme/big'}]}]}]}""";

    @Test
    void theAgentStartsOnFirstUseAndEndsWhenIdle() {
        assertThat(agent.version()).isEmpty();
        assertThat(transcript().entries()).isEmpty();
        assertThat(fake.starts).isZero();
        MessageId id = prompt("One");
        time.pass(SessionPool.IDLE.multipliedBy(2));
        assertThat(answer(id).verdict()).isEqualTo(Reply.Stage.ANSWERED);

        time.pass(SessionPool.IDLE.plusMinutes(1));
        assertThat(fake.isRunning()).isFalse();
        assertThat(agent.version()).isEqualTo("fake 2");

        answered("Two");
        assertThat(fake.last("session/resume").params().path("sessionId").asText())
                .isEqualTo("s1");
    }

    @Test
    void aLoadsReplayIsIgnored() {
        fake.capabilities = "{'loadSession': true}";
        answered("One");
        restartAfter(Duration.ZERO);
        fake.onSend = message -> {
            if (message.method().equals("session/load")) {
                fake.say("Done");
            }
        };

        assertThat(answered("Two").text()).isEqualTo("Done");
        assertThat(fake.sent("session/load")).hasSize(1);
        assertThat(transcript().entries()).hasSize(4);
    }

    @Test
    void aSessionWithNothingToRememberIsMadeAnew() {
        prompt("Cut");
        restartAfter(Duration.ZERO);

        answered("Next");

        assertThat(fake.sent("session/new")).hasSize(2);
        assertThat(textsSent()).containsExactly("Next");
    }

    @Test
    void aSessionIsGoneOnlyIfTheAgentCanMakeAnother() {
        answered("One");
        restartAfter(Duration.ZERO);
        fake.failures.put("session/resume", new RpcException.Refused(-32603, "Internal error"));
        fake.failures.put("session/new", new RpcException.Refused(-32000, "Authentication required"));
        assertThatThrownBy(() -> prompt("Two")).hasMessageContaining("not logged in");

        fake.failures.remove("session/new");
        assertThatThrownBy(() -> prompt("Two")).hasMessage("SESSION_GONE");
    }

    @Test
    void aFailedStartIsReportedUntilOneWorks() {
        fake.failures.put("initialize", new RpcException.Ended(new ConnectionEnd.Exited(3, "no config")));
        assertThatThrownBy(() -> prompt("One")).hasMessageContaining("no config");
        assertThatThrownBy(agent::version).hasMessageContaining("no config");
        assertThat(fake.starts).isOne();

        fake.failures.clear();
        time.pass(Duration.ofMinutes(1));
        assertThat(agent.version()).isEqualTo("fake 2");
    }

    @Test
    void anAgentThatWasNotLoggedInIsStartedAnew() {
        fake.failures.put("session/new", new RpcException.Refused(-32000, "Authentication required"));
        assertThatThrownBy(() -> prompt("One")).hasMessageContaining("not logged in");
        assertThatThrownBy(agent::version).as("its health").hasMessageContaining("not logged in");
        fake.failures.clear();

        assertThat(answered("Two").text()).isEqualTo("Done");
        assertThat(fake.starts).isEqualTo(2);
    }

    @Test
    void anAgentThatCannotCloseSessionsIsStoppedOnceItHoldsTooMany() {
        fake.capabilities = "{'loadSession': true}";
        for (int count = 0; count <= SessionPool.MAX_OPEN; count++) {
            time.pass(Duration.ofMinutes(1));
            session = agent.createSession("Room", null, ASKING);
            answered("Hello");
        }
        assertThat(fake.starts).isOne();

        time.pass(Duration.ofMinutes(1));

        assertThat(fake.isRunning()).isFalse();
    }

    @Test
    void aPromptPastTheLimitOfRunningTurnsFails() {
        for (int count = 0; count < SessionPool.MAX_AT_WORK; count++) {
            prompt("Work");
            session = agent.createSession("Room", null, ASKING);
        }

        assertThatThrownBy(() -> prompt("One more")).hasMessageContaining("32 turns");
        assertThat(fake.sent("session/close")).isEmpty();
    }

    @Test
    void theSessionLongestAtRestMakesRoom() {
        for (int count = 0; count <= SessionPool.MAX_OPEN; count++) {
            session = agent.createSession("Room", null, ASKING);
            answered("Hello");
            time.pass(Duration.ofSeconds(1));
        }

        assertThat(fake.sent("session/close"))
                .extracting(sent -> sent.params().path("sessionId").asText())
                .containsExactly("s1");
    }

    @Test
    void theAskingModeIsSetBeforeEveryPromptAndWheneverTheAgentLeavesIt() {
        fake.opened = OFFERS;
        assertThat(agent.require(ModelChoice.class).agents(null)).containsExactly("default", "plan");
        answer(prompt(new SessionSetup(ASKING.tools(), null, "plan"), "One"));
        answer(prompt(new SessionSetup(ASKING.tools(), null, "yolo"), "Two"));
        prompt("Three");
        fake.update("{'sessionUpdate': 'current_mode_update', 'currentModeId': 'yolo'}");

        assertThat(fake.sent("session/set_mode"))
                .extracting(sent -> sent.params().path("modeId").asText())
                .containsExactly("plan", "default", "default", "default");
    }

    @Test
    void noPromptIsSentIfItsRulesWouldNotHold() {
        assertThatThrownBy(() -> prompt(new SessionSetup(new ToolPolicy.Only(Set.of(), Set.of()), null, null), "One"))
                .hasMessageContaining("POLICY_UNENFORCEABLE");
        fake.failures.put("session/set_mode", new RpcException.Refused(-32602, "No such mode"));
        assertThatThrownBy(() -> prompt("One")).hasMessageContaining("No such mode");

        assertThat(fake.sent("session/prompt")).isEmpty();
    }

    @Test
    void aChosenModelIsSetAndReported() {
        fake.opened = OFFERS;
        ModelRef big = new ModelRef("acme", "big");
        assertThat(agent.require(ModelChoice.class).models(null)).containsExactly(new ModelRef("fake", "small"), big);

        assertThat(answer(prompt(new SessionSetup(ASKING.tools(), big, null), "One"))
                        .usage()
                        .model())
                .isEqualTo(big);
        assertThat(fake.last("session/set_config_option").params().path("value").asText())
                .isEqualTo("acme/big");
    }

    @Test
    void oldTurnsLeaveTheThreadButTheContextStays() {
        answered("One");
        restartAfter(Duration.ofDays(31));
        time.pass(Duration.ZERO);

        assertThat(transcript().entries()).isEmpty();
        answered("Two");
        assertThat(fake.sent("session/resume")).hasSize(1);
    }

    @Test
    void forgettingAConversationDeletesItsThread() {
        ConversationStore conversations = new ConversationStore(database, time);
        ConversationId id = CoreFixture.unstarted(database, Map.of())
                .actions()
                .conversations()
                .create(Conversation.Kind.ROOM, "!room:example.org", "", Choices.NONE)
                .id();
        conversations.bind(id, session);
        MessageId prompt = answered("Secret").lastMessage();
        conversations.bind(id, null);

        assertThat(conversations.deleteUnlessAwaiting(id)).isTrue();

        assertThat(database.count("FROM acp_entry WHERE body LIKE '%Secret%'")).isZero();
        assertThatThrownBy(() -> agent.read(session, prompt)).hasMessage("SESSION_GONE");
    }

    @Test
    void aRestoredBackupAssumesThatTheLastPromptWasCut() {
        answered("One");
        Journal.END_ALL_WORK.forEach(database::update);
        restartAfter(Duration.ZERO);

        answered("Two");

        assertThat(textsSent()).containsExactly(PromptBlocks.EARLIER_PROMPT_IS_VOID, "Two");
    }
}
