package ocbridge.e2e.bench;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.server.AcpProgram;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.turtle.TurtleClient;

/** What the daemon adds to a turn of Claude Code, against a second copy that is prompted on its own stdio. */
final class AcpLatency {
    private final Lab lab;
    private final Listener person;
    private final Listener peer;
    private final BareAcpClient bare;
    private final Daemon daemon;

    AcpLatency(Lab lab) {
        this.lab = lab;
        person = new Listener(lab.user);
        peer = new Listener(lab.synapse.register("peer"));
        bare = new BareAcpClient(lab.rig, lab.acpHome(AcpProgram.CLAUDE));
        daemon = lab.daemon(lab.acpHome(AcpProgram.CLAUDE)).serve();
    }

    void run() {
        Map<String, ToDoubleFunction<String>> measures = measures();
        Rounds.take(Rounds.WARM_UP, measures);
        Map<String, Samples> times = Rounds.take(Rounds.MEASURED, measures);
        times.forEach((name, samples) -> Lab.report("%-24s %s", name, samples));
        Lab.report("daemon: %s", Footprint.of(daemon));
        ToDoubleFunction<String> median =
                name -> requireNonNull(times.get(name)).median();
        reportAdded(
                "Plain room",
                median.applyAsDouble("plain room"),
                median.applyAsDouble("bare turn")
                        + median.applyAsDouble("hop there")
                        + median.applyAsDouble("hop back"));
        reportAdded("POST /ask", median.applyAsDouble("POST /ask"), median.applyAsDouble("bare turn, no tools"));
    }

    private Map<String, ToDoubleFunction<String>> measures() {
        String room = Chat.open(person.user, NewRoom.plain("plain"), lab.bot).room();
        String hopRoom = person.openRoomWith(peer);
        TurtleClient turtle = TurtleClient.of(daemon);
        String turtleSession = turtle.createSession("bench");
        String session = bareSession("{\"settingSources\": []}");
        String toolless = bareSession("{\"settingSources\": [], \"tools\": []}");

        Map<String, ToDoubleFunction<String>> measures = new LinkedHashMap<>();
        measures.put("hop there", prompt -> person.hop(peer, hopRoom));
        measures.put("bare turn", echoOf(prompt -> bare.ask(session, prompt)));
        measures.put("hop back", prompt -> peer.hop(person, hopRoom));
        measures.put("plain room", prompt -> person.exchange(room, prompt));
        measures.put("bare turn, no tools", echoOf(prompt -> bare.ask(toolless, prompt)));
        measures.put(
                "POST /ask", echoOf(prompt -> turtle.ask(turtleSession, prompt).field("reply")));
        return measures;
    }

    private String bareSession(String options) {
        String session = bare.newSession(Json.parse("{\"claudeCode\": {\"options\": " + options + "}}"));
        bare.setMode(session, "default");
        return session;
    }

    private static ToDoubleFunction<String> echoOf(UnaryOperator<String> ask) {
        return prompt -> Samples.time(() -> {
            String answer = ask.apply(prompt);
            Lab.require(answer.equals("echo: " + prompt), answer);
        });
    }

    private static void reportAdded(String name, double measured, double floor) {
        Lab.report("%-24s adds %.1f ms to a floor of %.1f ms; the target is under 30", name, measured - floor, floor);
    }
}
