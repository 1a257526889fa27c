package ocbridge.common.agent.acp;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Reply;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.acp.profile.AgentProfile;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.failure.Failure;
import ocbridge.common.storage.Database;
import org.flywaydb.core.Flyway;
import org.h2.jdbcx.JdbcDataSource;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The adapter on real H2, between a scripted agent and a clock that the test moves. */
abstract class AcpFixture {
    static final SessionSetup ASKING = new SessionSetup(new ToolPolicy.AskFirst(), null, null);
    static Database database;

    final ScriptedChannel fake = new ScriptedChannel();
    final List<AgentEvent> events = new ArrayList<>();
    final Time time = new Time();
    AcpAgent agent;
    Session session;

    @TempDir
    Path folder;

    /** Asks in every mode but "yolo". */
    private record AskingProfile() implements AgentProfile {
        @Override
        public String name() {
            return "Fake";
        }

        @Override
        public boolean canEnforce(ToolPolicy policy) {
            return !(policy instanceof ToolPolicy.Only);
        }

        @Override
        public Optional<String> mode(ToolPolicy policy) {
            return Optional.of("default");
        }

        @Override
        public boolean allowsMode(ToolPolicy policy, String mode) {
            return !mode.equals("yolo");
        }
    }

    static final class Time implements Scheduler {
        private record Task(Instant due, Runnable work) {}

        private final Queue<Task> tasks = new PriorityQueue<>(Comparator.comparing(Task::due));
        private Instant now = Instant.parse("2030-01-01T00:00:00Z");

        @Override
        public Instant now() {
            return now;
        }

        @Override
        public void after(Duration delay, Runnable work) {
            tasks.add(new Task(now.plus(delay), work));
        }

        void pass(Duration duration) {
            Instant end = now.plus(duration);
            while (!tasks.isEmpty() && !tasks.peek().due().isAfter(end)) {
                Task task = tasks.remove();
                now = task.due();
                task.work().run();
            }
            now = end;
        }
    }

    @BeforeAll
    static void openDatabase() {
        JdbcDataSource source = new JdbcDataSource();
        source.setURL("jdbc:h2:mem:acp;DB_CLOSE_DELAY=-1");
        Flyway.configure().dataSource(source).load().migrate();
        database = new Database(Jdbi.create(source));
    }

    @AfterAll
    static void closeDatabase() {
        database.close();
    }

    @BeforeEach
    void start() {
        restartAfter(Duration.ZERO);
        session = agent.createSession("Room", null, ASKING);
    }

    /** As after a kill: nothing is closed or saved. */
    void restartAfter(Duration downtime) {
        time.tasks.clear();
        time.pass(downtime);
        AcpSettings settings = new AcpSettings(
                new BackendName("fake"), new AskingProfile(), folder, ApprovalMode.ASK, Duration.ofSeconds(5));
        agent = new AcpAgent(settings, fake, database, time, events::add);
    }

    MessageId prompt(String text, Attachment... files) {
        return prompt(ASKING, text, files);
    }

    MessageId prompt(SessionSetup setup, String text, Attachment... files) {
        MessageId id = MessageId.generate();
        agent.prepare(session, setup);
        agent.submit(session, setup, id, text, List.of(files));
        return id;
    }

    Reply answered(String text) {
        return answer(prompt(text));
    }

    Reply answer(MessageId id) {
        fake.say("Done");
        fake.end("end_turn");
        return agent.read(session, id);
    }

    Failure.Kind failureOf(MessageId id) {
        return ((Reply.Failed) agent.read(session, id).verdict()).failure().kind();
    }

    List<String> textsSent() {
        return fake.last("session/prompt").params().path("prompt").findValuesAsText("text");
    }

    Transcript transcript() {
        return agent.require(SessionHistory.class).transcript(session, 50);
    }
}
