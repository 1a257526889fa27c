package ocbridge.common.agent.acp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.LiveActivity;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.Usage;
import ocbridge.common.agent.acp.connection.RpcException;
import ocbridge.common.agent.acp.turn.PromptBlocks;
import ocbridge.common.failure.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AcpTurnsTest extends AcpFixture {
    @Test
    void aTurnStreamsAndIsReadBackAfterARestart() {
        MessageId id = prompt("Fix it");
        fake.update("{'sessionUpdate': 'agent_thought_chunk', 'content': {'text': 'Hmm'}}");
        fake.update("{'sessionUpdate': 'plan', 'entries': [{'content': 'Edit', 'status': 'in_progress'}]}");
        fake.update("{'sessionUpdate': 'tool_call', 'toolCallId': 'c', 'kind': 'edit', 'content':"
                + " [{'type': 'diff', 'path': 'a.txt', 'oldText': 'old', 'newText': 'new'}]}");
        assertThat(agent.require(LiveActivity.class).peek(session).tool()).isEqualTo("edit a.txt");
        fake.update("{'sessionUpdate': 'tool_call_update', 'toolCallId': 'c', 'status': 'completed', 'kind': null}");
        fake.update("{'sessionUpdate': 'not_invented_yet', 'content': {'text': 'No'}}");
        fake.say("Ré");
        fake.say("paré");
        assertThat(agent.activeSessions(Set.of())).containsExactly(session.id());
        assertThat(transcript().with("Réparé"))
                .filteredOn(Transcript.Text.class::isInstance)
                .hasSize(1);
        fake.last("session/prompt")
                .response()
                .complete(ScriptedChannel.json("{'stopReason': 'end_turn', 'usage': {'totalTokens': 42}}"));

        assertThat(events)
                .contains(new AgentEvent.TextDelta(session.id(), id.value() + "-3", "paré"))
                .endsWith(new AgentEvent.Changed(session.id()));
        restartAfter(Duration.ZERO);
        assertThat(agent.read(session, id))
                .isEqualTo(new Reply(Reply.Stage.ANSWERED, "Réparé", new Usage(42, 0, 1, 1, null), id, 0));
        assertThat(transcript().plan()).containsExactly(new Activity.Step("Edit", Activity.Status.RUNNING));
        Transcript.ToolCall call = (Transcript.ToolCall) transcript().entries().get(2);
        assertThat(call.patch()).endsWith("-old\n+new");
        assertThat(call.status()).isEqualTo(Transcript.Status.DONE);
        assertThat(agent.require(SessionHistory.class).transcript(session, 2).hasEarlier())
                .isTrue();
    }

    @Test
    void aPromptIsStoredBeforeItIsSent() {
        agent.prepare(session, ASKING);
        MessageId id = MessageId.generate();
        List<Integer> rows = new ArrayList<>();
        fake.onSend = message -> rows.add(database.count("FROM acp_turn WHERE message_id = ?", id.value()));

        agent.submit(session, ASKING, id, "Hello", List.of());

        assertThat(rows).containsExactly(1);
    }

    @Test
    void aTurnThatDiesWithTheDaemonKeepsItsTextAndIsNeverSentAgain() {
        MessageId id = prompt("Deploy");
        time.pass(Duration.ZERO);
        long writes = database.writes();
        IntStream.range(0, 100).forEach(token -> fake.say("a"));
        time.pass(Duration.ofSeconds(1));
        assertThat(database.writes() - writes).isOne();

        restartAfter(Duration.ZERO);
        agent.submit(session, ASKING, id, "Deploy", List.of());

        assertThat(failureOf(id)).isEqualTo(Failure.Kind.CUT_OFF);
        assertThat(agent.read(session, id).text()).isEqualTo("a".repeat(100));
        assertThat(fake.sent("session/prompt")).hasSize(1);
    }

    @Test
    void thePromptAfterACutOneWithdrawsIt() {
        answered("One");
        MessageId cut = prompt("Two");
        fake.say("Half");
        fake.crash();
        assertThat(failureOf(cut)).isEqualTo(Failure.Kind.CUT_OFF);
        assertThat(agent.read(session, cut).text()).isEqualTo("Half");
        assertThat(transcript().entries())
                .endsWith(new Transcript.Note(cut.value() + "-failure", "the agent exited with code 1"));

        answered("Three");
        assertThat(textsSent()).containsExactly(PromptBlocks.EARLIER_PROMPT_IS_VOID, "Three");
        answered("Four");
        assertThat(textsSent()).containsExactly("Four");
    }

    @Test
    void noCommandFollowsACutTurnUnlessItIsTheSameAgain() {
        answered("One");
        agent.require(AgentCommands.class).run(session, ASKING, "deploy", "");
        restartAfter(Duration.ZERO);
        AgentCommands commands = agent.require(AgentCommands.class);

        assertThatThrownBy(() -> commands.run(session, ASKING, "review", "")).hasMessageContaining("message first");
        assertThat(fake.sent("session/prompt")).hasSize(2);

        commands.run(session, ASKING, "deploy", "");
        fake.end("end_turn");
        answered("Two");
        assertThat(textsSent()).containsExactly("Two");
    }

    @Test
    void aStoppedPromptIsStillWithdrawnAfterACommand() {
        prompt("Deploy");
        agent.interrupt(session);
        fake.end("cancelled");
        agent.require(AgentCommands.class).run(session, ASKING, "context", "");
        fake.end("end_turn");

        answered("Next");

        assertThat(textsSent()).containsExactly(PromptBlocks.EARLIER_PROMPT_IS_VOID, "Next");
    }

    @Test
    void aTextThatGrowsBetweenWritesIsStoredWhole() {
        MessageId id = prompt("Hello");
        fake.say("Not ");
        time.pass(Duration.ofSeconds(1));

        assertThat(answer(id).text()).isEqualTo("Not Done");
    }

    @Test
    void anAnswerPastTheLimitIsCutShort() {
        MessageId id = prompt("Hello");
        fake.say("a".repeat(1_000_000));

        assertThat(answer(id).text()).hasSize(1_000_000);
        assertThat(failureOf(id)).isEqualTo(Failure.Kind.CUT_SHORT);
    }

    @Test
    void aPictureIsRefusedUnsentIfTheAgentTakesNone() {
        fake.capabilities = "{}";

        assertThatThrownBy(() -> prompt("Look", new Attachment("p.png", "image/png", new byte[] {1})))
                .hasMessageContaining("NO_PICTURES");
        assertThat(transcript().entries()).isEmpty();
    }

    @Test
    void aCancelledTurnEndsAsStoppedWhateverTheAgentCallsIt() {
        MessageId id = prompt("Run");
        CompletableFuture<JsonNode> permission = fake.askToRun("make");
        agent.interrupt(session);
        agent.interrupt(session);
        time.pass(Duration.ZERO);
        fake.end("end_turn");
        time.pass(Duration.ofSeconds(30));

        assertThat(permission.join().at("/outcome/outcome").asText()).isEqualTo("cancelled");
        assertThat(fake.sent("session/cancel")).hasSize(1);
        assertThat(agent.read(session, id).verdict()).isEqualTo(Reply.Stage.INTERRUPTED);
        assertThat(fake.isRunning()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anIgnoredCancelClosesTheSessionOrElseKillsTheAgent(boolean closes) {
        if (!closes) {
            fake.failures.put("session/close", new RpcException.Refused(-32603, "Busy"));
        }
        MessageId id = prompt("Run");
        agent.interrupt(session);
        time.pass(Cancellation.TO_CANCEL.plus(Cancellation.TO_CLOSE));

        assertThat(agent.read(session, id).verdict()).isEqualTo(Reply.Stage.INTERRUPTED);
        assertThat(fake.isRunning()).isEqualTo(closes);
        assertThat(answered("Next").text()).isEqualTo("Done");
    }

    @Test
    void aRefusalEndsTheTurnAndMarksItsCard() {
        MessageId id = prompt("Run");
        CompletableFuture<JsonNode> permission = fake.askToRun("make");
        AgentRequests.Listed request =
                agent.requests().list(session.directory()).get(0);
        agent.requests().deny(session, request.id(), request.ask().get().orElseThrow(), "");
        assertThat(permission.join().at("/outcome/optionId").asText()).isEqualTo("no");
        fake.end("cancelled");

        assertThat(failureOf(id)).isEqualTo(Failure.Kind.TOOL_DENIED);
        assertThat(agent.require(SessionHistory.class)
                        .toolCall(session, request.call())
                        .orElseThrow()
                        .status())
                .isEqualTo(Transcript.Status.DENIED);
    }

    @Test
    void warningsWithoutAMessageIdAreNoPartOfTheAnswer() {
        MessageId id = prompt("Hello");
        fake.say("Warning");
        fake.update("{'sessionUpdate': 'agent_message_chunk', 'messageId': 'm', 'content': {'text': 'Hi'}}");
        fake.say("Another");
        fake.end("end_turn");

        assertThat(agent.read(session, id).text()).isEqualTo("Hi");
        assertThat(transcript().entries())
                .filteredOn(Transcript.Note.class::isInstance)
                .hasSize(2);
    }

    @Test
    void costIsWhatTheRunningTotalGainedEvenIfItRestarts() {
        assertThat(costOfTurnReporting(0.5)).isEqualTo(0.5);
        assertThat(costOfTurnReporting(0.75)).isEqualTo(0.25);
        restartAfter(Duration.ZERO);
        assertThat(costOfTurnReporting(1)).isEqualTo(0.25);
        restartAfter(Duration.ZERO);
        assertThat(costOfTurnReporting(0.125)).isEqualTo(0.125);
        assertThat(agent.require(SessionHistory.class).cost(session)).isEqualTo(1.125);
    }

    private double costOfTurnReporting(double total) {
        MessageId id = prompt("Hello");
        fake.say("Hi");
        fake.update("{'sessionUpdate': 'usage_update', 'cost': {'amount': " + total + ", 'currency': 'USD'}}");
        time.pass(Duration.ofSeconds(1));
        return answer(id).usage().cost();
    }

    @Test
    void aProjectsFileIsLinkedAndAnUploadIsEmbedded() throws IOException {
        Files.writeString(folder.resolve("a b.txt"), "ours");

        prompt(
                "Look",
                new Attachment("a b.txt", "text/plain", "ours".getBytes(UTF_8)),
                new Attachment("a b.txt", "text/plain", "mine".getBytes(UTF_8)),
                new Attachment("p.png", "image/png", new byte[] {1}));

        JsonNode blocks = fake.last("session/prompt").params().path("prompt");
        assertThat(blocks.findValuesAsText("type")).containsExactly("resource_link", "resource", "image", "text");
        assertThat(blocks.at("/0/uri").asText()).isEqualTo(folder.toUri() + "a%20b.txt");
        assertThat(blocks.at("/1/resource/text").asText()).isEqualTo("mine");
    }

    @Test
    void instructionsAreSentWhenTheyChange() {
        answer(prompt(ASKING.withInstructions("In French"), "One"));
        assertThat(textsSent().get(0)).contains("In French");
        answer(prompt(ASKING.withInstructions("In French"), "Two"));
        assertThat(textsSent()).containsExactly("Two");
    }

    @Test
    void onlyACommandIsSentAsOne() {
        answered(" /yolo");
        assertThat(textsSent()).containsExactly("Message:  /yolo");
        fake.update("{'sessionUpdate': 'available_commands_update', 'availableCommands': [{'name': 'review'}]}");
        AgentCommands commands = agent.require(AgentCommands.class);
        assertThat(commands.commands(null, null))
                .extracting(AgentCommands.AgentCommand::name)
                .containsExactly("review");
        Instant mark = commands.mark(session);
        assertThat(commands.readRun(session, mark)).isEmpty();

        commands.run(session, ASKING, "review", "all");
        fake.say("Reviewed");
        fake.end("end_turn");

        assertThat(textsSent()).containsExactly("/review all");
        assertThat(commands.readRun(session, mark).orElseThrow().text()).isEqualTo("Reviewed");
    }
}
