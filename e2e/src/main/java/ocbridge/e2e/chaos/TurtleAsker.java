package ocbridge.e2e.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.turtle.TurtleClient;

/** A turtle that stays in one session, and asks synchronously. It repeats only what it knows was not accepted. */
final class TurtleAsker extends Asker {
    private static final int BUSY = 409;

    private final TurtleClient client;
    private final Outages daemonOutages;
    private final String session;
    private final List<Consumer<Tally>> verdicts = new ArrayList<>();

    TurtleAsker(String name, TurtleClient client, Outages daemonOutages) {
        super(name);
        this.client = client;
        this.daemonOutages = daemonOutages;
        session = client.createSession(name);
    }

    @Override
    int advance(List<Prompt> prompts) {
        Prompt prompt = prompts.get(verdicts.size());
        Instant asked = Instant.now();
        try {
            Http.Response response = client.ask(session, prompt.text());
            // The turn of a call that died may still be running.
            if (response.status() != BUSY || !response.field("code").equals("busy")) {
                verdicts.add(tally -> judge(prompt, response.status(), response.json(), tally));
            }
        } catch (UncheckedIOException e) {
            Instant broken = Instant.now();
            if (!(e.getCause() instanceof ConnectException)) {
                verdicts.add(tally -> {
                    if (daemonOutages.anyBetween(asked, broken)) {
                        tally.ended(prompt.number(), Ending.DISCONNECTED);
                    } else {
                        tally.violated(prompt.number(), Violation.NO_OUTCOME, "the daemon was up, yet " + e.getCause());
                    }
                });
            }
        }
        return verdicts.size();
    }

    @Override
    void judge(Tally tally) {
        verdicts.forEach(verdict -> verdict.accept(tally));
    }

    static void judge(Prompt prompt, int status, JsonNode body, Tally tally) {
        int number = prompt.number();
        String code = body.path("code").asText();
        if (status == 200 && Prompt.wordsIn(body.path("reply").asText()).equals(Prompt.wordsIn(prompt.text()))) {
            tally.ended(number, Ending.ANSWERED);
        } else if (status == 200) {
            tally.violated(number, Violation.NO_OUTCOME, "the reply is not its answer: " + body);
        } else if (code.equals("upstream_timeout")) {
            tally.violated(number, Violation.STUCK, "the turtle got " + body);
        } else if (code.equals("upstream_down")) {
            tally.ended(
                    number, body.path("message").asText().contains("not reachable") ? Ending.REFUSED : Ending.CUT_OFF);
        } else {
            tally.ended(number, Ending.FAILED);
            tally.remark("p%d failed: %d %s".formatted(number, status, body));
        }
    }
}
