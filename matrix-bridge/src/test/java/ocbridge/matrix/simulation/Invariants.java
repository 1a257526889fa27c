package ocbridge.matrix.simulation;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ocbridge.common.agent.MessageId;
import ocbridge.common.phrase.Language;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.storage.Database;
import ocbridge.matrix.client.RoomId;

/** What must hold however a scenario went. */
final class Invariants {
    private static final Pattern NAMED_PROMPT = Pattern.compile(Scenario.PROMPT + "\\d+-\\w+");
    private static final List<Phrase> OUTCOMES = List.of(
            Phrase.STOPPED,
            Phrase.BUSY,
            Phrase.AGENT_FAILED,
            Phrase.ANSWER_REFUSED,
            Phrase.CUT_OFF,
            Phrase.SESSION_GONE,
            Phrase.STOP_UNCONFIRMED,
            Phrase.TOOL_DENIED,
            Phrase.UPSTREAM_DOWN,
            Phrase.UPSTREAM_REFUSED);
    private static final List<Phrase> ASIDES = List.of(
            Phrase.RECEIVED, Phrase.QUEUED, Phrase.NOTHING_TO_STOP, Phrase.NEW_SESSION, Phrase.SESSION_REPLACED);

    private final Scenario scenario;
    private final World world;
    private final Database database;

    Invariants(Scenario scenario, World world) {
        this.scenario = scenario;
        this.world = world;
        database = world.storage.inspector();
        world.openCode.onRun = this::nothingRunsAfterItsOutcome;
    }

    void check() throws SQLException {
        staysQuiet();
        assertThat(world.openCode.ran).as("the prompts that were run").doesNotHaveDuplicates();
        scenario.lines().stream()
                .collect(Collectors.groupingBy(Scenario.Line::room))
                .forEach(this::checkRoom);
        // A message that was refused as busy is kept for a while, for a bare !steer or !queue.
        database.update("DELETE FROM matrix_refused_prompt");
        assertThat(world.storage.dump()).as("the database").doesNotContain(Scenario.PROMPT, ModelRequests.TASK);
    }

    /** Where OpenCode was out of reach, the room is told that the agent may have run, or may still. */
    private void nothingRunsAfterItsOutcome(MessageId id) {
        assertThat(database.count(
                        "FROM turn WHERE message_id = ? AND ended_at IS NOT NULL"
                                + " AND failure IS DISTINCT FROM 'STOP_UNCONFIRMED'",
                        id.value()))
                .as("turns that ran after their outcome")
                .isZero();
    }

    private void staysQuiet() {
        world.pass(ofSeconds(1));
        if (scenario.weather() == Scenario.Weather.CALM && world.steps.crashes() == 0) {
            assertThat(world.homeserver.showsTyping()).as("typing, once idle").isFalse();
        }
        int calls = world.openCode.calls;
        world.pass(ofSeconds(30));
        assertThat(world.openCode.calls).as("calls to OpenCode, once idle").isEqualTo(calls);
        assertThat(world.homeserver.showsTyping()).as("typing, 30 s later").isFalse();
    }

    private void checkRoom(RoomId room, List<Scenario.Line> lines) {
        List<String> prompts = new ArrayList<>();
        List<String> neverStopped = new ArrayList<>();
        for (Scenario.Line line : lines) {
            if (line.isPrompt()) {
                prompts.add(line.text());
                neverStopped.add(line.text());
            } else {
                neverStopped.clear();
            }
        }
        List<String> said = world.homeserver.botMessages(room);
        assertThat(said.stream().mapToInt(Invariants::outcomesIn).sum())
                .as("the outcomes in %s", room)
                .isEqualTo(prompts.size());

        List<String> answered = said.stream()
                .flatMap(body -> NAMED_PROMPT.matcher(body).results())
                .map(match -> match.group())
                .toList();
        List<String> ran = world.openCode.ran.stream().filter(prompts::contains).toList();
        assertThat(ran).as("the order of runs").isEqualTo(only(ran, prompts));
        assertThat(answered)
                .as("the answers in %s, once each and in order", room)
                .isEqualTo(only(answered, ran));

        if (scenario.weather() != Scenario.Weather.TROUBLE_EVERYWHERE) {
            assertThat(only(ran, neverStopped))
                    .as("run, as nothing stopped them")
                    .isEqualTo(neverStopped);
            neverStopped.removeIf(
                    prompt -> prompt.contains("refused") || world.openCode.requests.denied.contains(prompt));
            assertThat(only(answered, neverStopped)).as("answered").isEqualTo(neverStopped);
        }
    }

    private static List<String> only(List<String> wanted, List<String> all) {
        return all.stream().filter(wanted::contains).toList();
    }

    private static int outcomesIn(String body) {
        if (body.startsWith("* ")) {
            return 0; // An edit of a receipt.
        }
        if (RequestInvariants.isAboutARequest(body)) {
            return 0;
        }
        if (is(Phrase.DROPPED, body)) {
            return Integer.parseInt(body.replaceAll("\\D", ""));
        }
        if (body.startsWith(ModelSession.answerTo("")) || OUTCOMES.stream().anyMatch(phrase -> is(phrase, body))) {
            return 1;
        }
        assertThat(ASIDES).as("notices that could be \"%s\"", body).anyMatch(phrase -> is(phrase, body));
        return 0;
    }

    static boolean is(Phrase phrase, String body) {
        return body.startsWith(phrase.in(Language.EN, "#").split("#", -1)[0]);
    }
}
