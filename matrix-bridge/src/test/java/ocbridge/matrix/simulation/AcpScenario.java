package ocbridge.matrix.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import ocbridge.common.phrase.Phrase;

/** A scenario's lines, played to an ACP agent. Where OpenCode would be in trouble, the agent crashes. */
record AcpScenario(Scenario scenario) {
    private static final List<Phrase> OUTCOMES =
            List.of(Phrase.STOPPED, Phrase.BUSY, Phrase.AGENT_FAILED, Phrase.CUT_OFF, Phrase.STOP_UNCONFIRMED);

    Steps play(Storage storage, Set<Integer> crashAt) {
        World world = new World(storage, scenario.seed(), scenario.generation(), scenario.settings(), crashAt);
        ModelAcpAgent agent = world.useAcp();
        List<Scenario.Line> lines = scenario.lines();
        Duration length = lines.get(lines.size() - 1).at().plusSeconds(5);
        for (int i = 0; i < lines.size(); i++) {
            Scenario.Line line = lines.get(i);
            world.time.after(line.at().plusNanos(i), () -> world.homeserver.post(line.room(), line.typed()));
        }
        world.homeserver.trouble = scenario.weather() == Scenario.Weather.HOMESERVER_TROUBLE ? 0.3 : 0;
        if (scenario.weather() == Scenario.Weather.TROUBLE_EVERYWHERE) {
            world.time.after(Duration.ofMillis(world.random.nextLong(length.toMillis())), agent::crash);
        }
        approveEverything(world);
        try {
            world.pass(length);
            world.settle();
            assertThat(agent.ran).as("the prompts that were run").doesNotHaveDuplicates();
            assertThat(agent.commandsRun).as("the commands that were run").doesNotHaveDuplicates();
            assertThat(agent.joined).as("prompts joined to an unanswered one").isEmpty();
            lines.stream()
                    .filter(Scenario.Line::isPrompt)
                    .collect(Collectors.groupingBy(
                            Scenario.Line::room, Collectors.mapping(Scenario.Line::text, Collectors.toList())))
                    .forEach((room, prompts) -> checkRoom(world, agent, world.homeserver.botMessages(room), prompts));
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "Crashes at steps %s: %s%n%s%n%s".formatted(crashAt, e, scenario, world.steps.trace()), e);
        }
        return world.steps;
    }

    private void approveEverything(World world) {
        world.time.after(Duration.ofSeconds(7), () -> {
            if (world.storage.inspector().count("FROM request WHERE resolution IS NULL") > 0) {
                scenario.lines().stream()
                        .map(Scenario.Line::room)
                        .distinct()
                        .forEach(room -> world.homeserver.post(room, "!allow"));
            }
            approveEverything(world);
        });
    }

    private void checkRoom(World world, ModelAcpAgent agent, List<String> said, List<String> prompts) {
        assertThat(said.stream().mapToInt(AcpScenario::outcomesIn).sum())
                .as("the outcomes in %s", said)
                .isEqualTo(prompts.size());
        List<String> ran = agent.ran.stream().filter(prompts::contains).toList();
        assertThat(ran)
                .as("the order of runs")
                .isEqualTo(prompts.stream().filter(ran::contains).toList());
        List<String> answers = said.stream().filter(AcpScenario::isAnswer).toList();
        assertThat(answers)
                .as("the answers, whole, once each and in order")
                .isEqualTo(ran.stream()
                        .map(ModelSession::answerTo)
                        .filter(answers::contains)
                        .toList());
        if (scenario.weather() != Scenario.Weather.TROUBLE_EVERYWHERE) {
            assertThat(said.stream().filter(body -> Invariants.is(Phrase.CUT_OFF, body)))
                    .as("turns cut off")
                    .hasSizeLessThanOrEqualTo(world.steps.crashes());
            if (world.steps.crashes() == 0 && scenario.lines().stream().allMatch(Scenario.Line::isPrompt)) {
                assertThat(answers)
                        .hasSameSizeAs(prompts.stream()
                                .filter(prompt -> !prompt.endsWith("refused"))
                                .toList());
            }
        }
    }

    /** The text so far of a turn that failed is posted too, and names no prompt. */
    private static boolean isAnswer(String body) {
        return body.startsWith(ModelSession.answerTo("")) && body.contains(Scenario.PROMPT);
    }

    private static int outcomesIn(String body) {
        if (Invariants.is(Phrase.DROPPED, body)) {
            return Integer.parseInt(body.replaceAll("\\D", ""));
        }
        return isAnswer(body) || OUTCOMES.stream().anyMatch(phrase -> Invariants.is(phrase, body)) ? 1 : 0;
    }
}
