package ocbridge.e2e;

import static ocbridge.e2e.Shared.MODEL;
import static ocbridge.e2e.Shared.RIG;
import static ocbridge.e2e.Shared.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ocbridge.common.agent.AgentCommands;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.BackgroundTurns;
import ocbridge.common.agent.LiveActivity;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.ModelChoice;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.opencode.Endpoint;
import ocbridge.common.agent.opencode.ServerInfo;
import ocbridge.common.agent.opencode.client.OpenCodeClient;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.settings.Secret;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.OpenCodeHome;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What the core may count on from its {@code OpenCode} interface, whichever real server stands behind it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OpenCodeContract {
    static final SessionSetup SETUP = new SessionSetup(new ToolPolicy.AsConfigured(), null, null);

    private static final SessionSetup ASK_FIRST = new SessionSetup(new ToolPolicy.AskFirst(), null, null);

    private final OpenCodeRelease release;
    OpenCodeServer server;
    OpenCodeClient openCode;

    OpenCodeContract(OpenCodeRelease release) {
        this.release = release;
    }

    @BeforeAll
    void startServer() {
        server = OpenCodeServer.start(RIG, release, ShellRule.ALLOW, MODEL);
        openCode = clientWith(OpenCodeServer.PASSWORD);
    }

    @AfterAll
    void stopServer() {
        openCode.close();
        server.close();
    }

    @Test
    void theServerIsRecognised() {
        ServerInfo.Generation generation = release.isV2() ? ServerInfo.Generation.V2 : ServerInfo.Generation.V1;

        assertThat(openCode.info()).isEqualTo(new ServerInfo(generation, release.version()));
        assertThat(openCode.require(ModelChoice.class).hasUsableModel(null)).isTrue();
    }

    @Test
    void aWrongPasswordIsToldFromOtherFailures() {
        try (OpenCodeClient stranger = clientWith("wrong")) {
            assertFails(stranger::info, Failure.Kind.UPSTREAM_PASSWORD);
        }
    }

    @Test
    void aSessionHasItsTitleAndWorksInTheFolderAskedFor() {
        String folder = RIG.folder("elsewhere").toString();
        Session session = openCode.createSession("L’été", folder, SETUP);

        assertThat(server.session(session.id().value()).path("title").asText()).isEqualTo("L’été");
        assertThat(session.directory()).isEqualTo(folder);
        assertThat(ask(session, "@bash pwd").text()).contains(folder);
        assertThat(newSession().directory()).isEqualTo(server.workspace().toString());
    }

    @Test
    void aFolderThatIsNamedForTheFirstTimeListsTheUsersCommands() {
        String folder = RIG.folder("unopened").toString();

        assertThat(openCode.require(AgentCommands.class).commands(folder, null))
                .extracting(AgentCommands.AgentCommand::name)
                .contains("greet");
    }

    @Test
    void eachPromptHasItsOwnReplyHoweverManyFollow() {
        Session session = newSession();
        MessageId first = submit(session, "un été 😀");
        Reply reply = awaitReply(session, first);
        BackgroundTurns background = openCode.require(BackgroundTurns.class);
        assertThat(background.findUnprompted(session, reply.lastMessage()).found())
                .isFalse();
        ask(session, "two");

        assertThat(ask(session, "@history").text()).isEqualTo("un été 😀 | two");
        assertThat(reply.verdict()).isEqualTo(Reply.Stage.ANSWERED);
        assertThat(reply.text()).isEqualTo("echo: un été 😀");
        assertThat(openCode.read(session, first)).isEqualTo(reply);
        // A later prompt is reported with its text, and the engine passes over those that it sent.
        assertThat(background.findUnprompted(session, reply.lastMessage()))
                .matches(next -> !next.found() || "two".equals(next.prompt()));
    }

    @Test
    void aReplyHasTheTextOfEveryStepAndNoReasoning() {
        Session session = newSession();
        Reply reply = ask(session, "@bash echo hi");

        assertThat(reply.verdict()).isEqualTo(Reply.Stage.ANSWERED);
        assertThat(reply.text()).isEqualToNormalizingWhitespace("Running it. tool said: hi");
        assertThat(ask(session, "@think").text()).isEqualTo("thought about it");
    }

    @Test
    void aSessionWithNoToolsOffersTheModelNone() {
        SessionSetup bare = new SessionSetup(new ToolPolicy.NoTools(), null, null);
        Session session = openCode.createSession("bare", null, bare);
        String prompt = unique("bare");

        awaitReply(session, submit(session, bare, prompt));

        assertThat(MODEL.runsOf(prompt))
                .singleElement()
                .satisfies(run -> assertThat(run.tools()).isEmpty());
    }

    @Test
    void anEmptyReplyIsNotTheEarlierOne() {
        Reply reply = ask(usedSession(), "@empty");

        assertThat(reply.verdict()).isEqualTo(Reply.Stage.ANSWERED);
        assertThat(reply.text()).isEmpty();
    }

    @Test
    void aProviderFailureHasItsStatusAndReason() {
        assertAgentFailed(ask(usedSession(), "@fail 402"), "402", "scripted failure");
    }

    @Test
    void anUnknownModelIsNamed() {
        Session session = usedSession();
        SessionSetup mistaken = new SessionSetup(SETUP.tools(), new ModelRef("scripted", "missing"), null);

        assertAgentFailed(awaitReply(session, submit(session, mistaken, "hello")), "scripted/missing");
    }

    @Test
    void aPeekShowsWhyTheProviderIsRetriedAndAnInterruptEndsThat() {
        Session session = newSession();
        submit(session, "@fail 503");

        assertThat(Wait.until(
                                "a retry",
                                () -> openCode.require(LiveActivity.class).peek(session),
                                seen -> seen.retryCause() != null)
                        .retryCause()
                        .detail())
                .contains("scripted failure 503");

        stop(session);
        assertThat(ask(session, "next").text()).isEqualTo("echo: next");
    }

    @Test
    void aRunningTurnIsActiveAndOpenUntilItIsInterrupted() {
        Session session = usedSession();
        String key = unique("held");
        MessageId held = hold(session, key);
        assertThat(isActive(session)).isTrue();
        assertThat(openCode.read(session, held).verdict()).isEqualTo(Reply.Stage.OPEN);

        stop(session);

        Reply reply = awaitReply(session, held);
        assertThat(reply.verdict()).isEqualTo(Reply.Stage.INTERRUPTED);
        assertThat(reply.text()).isEmpty();
        MODEL.awaitEnd(key);
        assertThat(ask(session, "next").text()).isEqualTo("echo: next");
    }

    @Test
    void interruptingAnIdleSessionIsHarmless() {
        Session session = usedSession();

        openCode.interrupt(session);

        assertThat(ask(session, "@history").text()).isEqualTo("earlier");
    }

    @Test
    void interruptingTheVeryFirstPromptAfterAStartBreaksNoLaterOne() {
        Session first = newSession();
        server.restart();
        // A POST is never sent again, so this call uses up the pooled connection that the restart broke.
        openCode.info();
        // Not prepared: that would load some of what the prompt must be caught loading.
        openCode.submit(first, SETUP, openCode.nextMessageId(first), "@hold " + unique("first"), List.of());

        // As the daemon does: on v1, an interruption can come before the turn has begun.
        Wait.until("the session to rest", () -> {
            openCode.interrupt(first);
            return !isActive(first);
        });

        assertThat(ask(newSession(), "next").text()).isEqualTo("echo: next");
    }

    @Test
    void aDeletedSessionIsGone() {
        Session session = newSession();
        MessageId prompt = submit(session, "earlier");
        awaitReply(session, prompt);

        server.deleteSession(session.id().value());

        assertFails(() -> openCode.prepare(session, SETUP), Failure.Kind.SESSION_GONE);
        assertFails(
                () -> openCode.submit(session, SETUP, new MessageId("msg_lost"), "lost", List.of()),
                Failure.Kind.SESSION_GONE);
        assertFails(() -> openCode.read(session, prompt), Failure.Kind.SESSION_GONE);
    }

    @Test
    void anIdThatWasNeverSentIsUnseen() {
        for (Session session : List.of(newSession(), usedSession())) {
            Reply reply = openCode.read(session, MessageId.generate());

            assertThat(reply.verdict()).isEqualTo(Reply.Stage.UNSEEN);
            assertThat(reply.text()).isEmpty();
        }
    }

    @Test
    void aKillLeavesTheTurnOpenAndInactiveAndTheSessionUsable() {
        Session session = usedSession();
        String key = unique("held");
        MessageId held = hold(session, key);

        server.kill();
        // A pooled connection that died with the server is not known to have carried nothing.
        assertThatThrownBy(openCode::info)
                .isInstanceOfSatisfying(
                        BridgeException.class,
                        e -> assertThat(e.failure().isOutage()).isTrue());
        server.start();
        MODEL.release(key);

        assertThat(isActive(session)).isFalse();
        Reply reply = openCode.read(session, held);
        assertThat(reply.verdict()).isEqualTo(Reply.Stage.OPEN);
        assertThat(reply.text()).isEmpty();
        assertThat(ask(session, "next").text()).isEqualTo("echo: next");
        assertThat(openCode.read(session, held).verdict()).isNotEqualTo(Reply.Stage.ANSWERED);
        assertThat(MODEL.runsOf(key)).hasSize(1);
    }

    @Test
    void eachPromptCallsTheModelOnce() {
        Session session = newSession();
        for (int i = 0; i < 3; i++) {
            String prompt = unique("once");
            assertThat(ask(session, prompt).text()).isEqualTo("echo: " + prompt);
            assertThat(MODEL.runsOf(prompt)).hasSize(1);
        }
    }

    @Test
    void anAnswerThatHitsTheOutputLimitIsContinuedOrCutShort() {
        Reply reply = ask(newSession(), "@length");

        // v2 tells the model to go on.
        assertThat(reply.verdict())
                .isEqualTo(release.isV2() ? Reply.Stage.ANSWERED : new Reply.Failed(Failure.Kind.CUT_SHORT, ""));
        assertThat(reply.text().equals("half an answ")).isNotEqualTo(release.isV2());
        assertThat(reply.text()).startsWith("half an answ");
    }

    @Test
    void aSessionThatWasFreeAsksBeforeACommandOnceItsRulesSaySo() {
        Session session = usedSession();
        Path made = server.workspace().resolve(unique("made"));
        MessageId prompt = submit(session, ASK_FIRST, "@bash touch " + made.getFileName());

        AgentRequests.Listed request = awaitRequest(session);
        assertThat(request.ask().get()).get().asString().contains(Rule.SHELL, "touch " + made.getFileName());
        assertThat(made).doesNotExist();

        assertThat(openCode.requests().allow(session, request.id())).isTrue();
        assertThat(awaitReply(session, prompt).verdict()).isEqualTo(Reply.Stage.ANSWERED);
        assertThat(made).exists();
    }

    @Test
    void aDeniedCommandDoesNotRunAndEndsTheTurn() {
        Session session = openCode.createSession("asks", null, ASK_FIRST);
        Path made = server.workspace().resolve(unique("made"));
        MessageId prompt = submit(session, ASK_FIRST, "@bash touch " + made.getFileName());

        AgentRequests.Listed request = awaitRequest(session);
        openCode.requests().deny(session, request.id(), request.ask().get().orElseThrow(), "");

        assertThat(awaitReply(session, prompt).verdict()).isEqualTo(new Reply.Failed(Failure.Kind.TOOL_DENIED, ""));
        assertThat(made).doesNotExist();
        assertThat(toolCalls(session)).singleElement().satisfies(call -> {
            assertThat(call.status()).isEqualTo(Transcript.Status.DENIED);
            assertThat(call.call()).isEqualTo(request.call());
        });
    }

    @Test
    void aCommandsLatestOutputIsReadWhileItRuns() throws IOException {
        Session session = newSession();
        String signal = unique("signal");
        MessageId prompt = submit(
                session,
                "@bash seq 20000; printf '\\033[31mred\\n'; until test -e %s; do sleep 0.1; done; echo last; exit 3"
                        .formatted(signal));

        Wait.until(
                "its output",
                () -> toolCalls(session),
                calls -> calls.size() == 1 && calls.get(0).output().endsWith("20000\n\033[31mred\n"));
        Files.createFile(server.workspace().resolve(signal));
        awaitReply(session, prompt);

        Transcript.ToolCall call = toolCalls(session).get(0);
        assertThat(call.status()).isEqualTo(Transcript.Status.FAILED);
        assertThat(call.output()).contains("red\nlast\n");
        assertThat(openCode.require(SessionHistory.class).toolCall(session, call.call()))
                .contains(call);
    }

    @Test
    void eachWriteOverAFileHasItsOwnDiff() throws IOException {
        Path file = Files.writeString(server.workspace().resolve(unique("été")), "one\nkept\n");
        ObjectNode path = Json.object().put("path", file.toString()).put("filePath", file.toString());
        Session session = newSession();

        ask(
                session,
                "@steps @tool write %s @then @tool edit %s @then @tool write %s"
                        .formatted(
                                path.deepCopy().put("content", "two\nkept\n"),
                                path.deepCopy().put("oldString", "two").put("newString", "three"),
                                path.deepCopy().put("content", "four\nkept\n")));

        Wait.until(
                "a diff from the turn's end alone",
                () -> openCode.require(SessionHistory.class).transcript(session, 3).entries().stream()
                        .anyMatch(entry -> entry instanceof Transcript.ToolCall call
                                && call.patch().contains("-three")));
        List<Transcript.ToolCall> calls = Wait.until(
                "the turn's diff",
                () -> toolCalls(session),
                read -> read.get(0).patch().contains("-one"));
        assertThat(calls.get(0).patch()).endsWith("\n-one\n+two\n kept");
        assertThat(calls.get(2).patch()).endsWith("\n-three\n+four\n kept");
    }

    @Test
    void aFileOutsideTheFolderIsAskedAbout() {
        Session session = openCode.createSession("asks", null, ASK_FIRST);
        String outside = RIG.folder("outside").resolve("secret.txt").toString();
        submit(
                session,
                ASK_FIRST,
                "@tool read " + Json.object().put("path", outside).put("filePath", outside));

        assertThat(awaitRequest(session).ask().get()).get().asString().contains(Rule.OUTSIDE_FOLDER);
        stop(session);
    }

    @Test
    void aSubagentRunsNoCommandUnasked() {
        Session session = openCode.createSession("asks", null, ASK_FIRST);
        MessageId prompt = submit(session, ASK_FIRST, "@subagent");

        if (release.isV2()) {
            Wait.until(
                    "the subagent's request",
                    () -> openCode.requests().list(session.directory()).stream()
                            .anyMatch(request -> openCode.requests()
                                    .parentOf(request.session())
                                    .equals(Optional.of(session.id()))));
            stop(session);
        } else {
            assertThat(awaitReply(session, prompt).text()).containsAnyOf("tool unavailable", "specified a rule");
        }
    }

    @Test
    void aSessionThatLosesItsToolsOffersTheModelNone() {
        Session session = usedSession();
        String prompt = unique("bare");

        awaitReply(session, submit(session, new SessionSetup(new ToolPolicy.NoTools(), null, null), prompt));

        assertThat(MODEL.runsOf(prompt))
                .singleElement()
                .satisfies(run -> assertThat(run.tools()).isEmpty());
    }

    private AgentRequests.Listed awaitRequest(Session session) {
        return Wait.until(
                        "a request",
                        () -> openCode.requests().list(session.directory()).stream()
                                .filter(request -> request.session().equals(session.id()))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private OpenCodeClient clientWith(String password) {
        return new OpenCodeClient(
                new Endpoint(HttpUrl.get(server.url()), Endpoint.basic("opencode", new Secret(password))),
                Wait.PATIENCE);
    }

    Session newSession() {
        return openCode.createSession("contract", null, SETUP);
    }

    /** Holds an answer, which a careless reading would give to the next prompt too. */
    Session usedSession() {
        Session session = newSession();
        assertThat(ask(session, "earlier").text()).isEqualTo("echo: earlier");
        return session;
    }

    MessageId submit(Session session, String prompt) {
        return submit(session, SETUP, prompt);
    }

    private MessageId submit(Session session, SessionSetup setup, String prompt) {
        openCode.prepare(session, setup);
        MessageId id = openCode.nextMessageId(session);
        openCode.submit(session, setup, id, prompt, List.of());
        return id;
    }

    MessageId hold(Session session, String key) {
        MessageId id = submit(session, "@hold " + key);
        MODEL.awaitRun(key);
        return id;
    }

    Reply ask(Session session, String prompt) {
        return awaitReply(session, submit(session, prompt));
    }

    /** Reads only while the session is inactive, as the watcher does. */
    Reply awaitReply(Session session, MessageId prompt) {
        Set<Reply.Verdict> undecided = Set.of(Reply.Stage.UNSEEN, Reply.Stage.STARTING, Reply.Stage.OPEN);
        return Wait.until(
                "an outcome",
                () -> isActive(session) ? Reply.none(Reply.Stage.OPEN, prompt) : openCode.read(session, prompt),
                reply -> !undecided.contains(reply.verdict()));
    }

    void stop(Session session) {
        openCode.interrupt(session);
        Wait.until("the session to rest", () -> !isActive(session));
    }

    boolean isActive(Session session) {
        return openCode.activeSessions(Set.of(session.directory())).contains(session.id());
    }

    private List<Transcript.ToolCall> toolCalls(Session session) {
        return openCode.require(SessionHistory.class).transcript(session, 20).entries().stream()
                .filter(Transcript.ToolCall.class::isInstance)
                .map(Transcript.ToolCall.class::cast)
                .toList();
    }

    private static void assertAgentFailed(Reply reply, String... cause) {
        assertThat(reply.text()).isEmpty();
        assertThat(reply.verdict()).isInstanceOfSatisfying(Reply.Failed.class, failed -> {
            assertThat(failed.failure().kind()).isEqualTo(Failure.Kind.AGENT_FAILED);
            assertThat(failed.failure().detail()).contains(cause).doesNotContain(OpenCodeHome.API_KEY);
        });
    }

    static void assertFails(Runnable call, Failure.Kind kind) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        BridgeException.class,
                        e -> assertThat(e.failure().kind()).isEqualTo(kind));
    }
}
