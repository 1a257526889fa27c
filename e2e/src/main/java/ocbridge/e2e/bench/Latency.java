package ocbridge.e2e.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.MatrixUser;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.matrix.SdkUser;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.turtle.TurtleClient;

/** Prompt to answer, against the floor. */
final class Latency {
    private static final int NEW_ROOMS = 9;
    private static final int FRESH_TURNS = 25;
    private static final List<String> ROOM_FLOOR = List.of("hop there", "bare turn", "hop back");
    private static final List<String> ASK_FLOOR = List.of("bare turn, no tools");

    private final boolean isV1;

    private final Lab lab;
    private final OpenCodeServer openCode;
    private final Listener person;
    private final Listener peer;
    private final SdkUser signed;
    private final Daemon daemon;

    Latency(Lab lab, OpenCodeRelease release) {
        this.lab = lab;
        isV1 = release != OpenCodeRelease.V2;
        openCode = lab.realOpenCode(release);
        person = new Listener(lab.user);
        peer = new Listener(lab.synapse.register("peer"));
        signed = SdkUser.crossSigned(lab.rig, lab.synapse.register("signed"));
        daemon = lab.daemon(openCode.url(), signed.account()).serve();
    }

    /** A daemon's first turns, on servers that are warm. It is started anew for each way in. */
    void runFresh() {
        Rounds.take(FRESH_TURNS, only(measures(), ROOM_FLOOR));
        for (String way : List.of("plain room", "encrypted room", "POST /ask")) {
            daemon.restart();
            Wait.until("readiness", () -> daemon.admin().answers("/ready"));
            List<String> floor = way.equals("POST /ask") ? ASK_FLOOR : ROOM_FLOOR;
            Map<String, Samples> times = Rounds.take(
                    FRESH_TURNS,
                    only(
                            measures(),
                            Stream.concat(floor.stream(), Stream.of(way)).toList()));
            double least = floor.stream()
                    .mapToDouble(name -> requireNonNull(times.get(name)).median())
                    .sum();
            Samples measured = requireNonNull(times.get(way));
            Lab.report("%-24s %s, %.2fx a floor of %.1f ms", way, measured, measured.median() / least, least);
        }
    }

    private static Map<String, ToDoubleFunction<String>> only(
            Map<String, ToDoubleFunction<String>> measures, List<String> names) {
        measures.keySet().retainAll(names);
        return measures;
    }

    void run() {
        Rounds.take(Rounds.WARM_UP, measures());
        Footprint before = Footprint.of(daemon);
        Map<String, Samples> times = Rounds.take(Rounds.MEASURED, measures());
        times.forEach((name, samples) -> Lab.report("%-24s %s", name, samples));
        Lab.report(
                "daemon: %.0f ms of CPU a turn, %s",
                Footprint.of(daemon).cpuMillisSince(before) / (3.0 * Rounds.MEASURED), Footprint.of(daemon));
        ToDoubleFunction<String> median =
                name -> requireNonNull(times.get(name)).median();
        double floor = median.applyAsDouble("bare turn")
                + median.applyAsDouble("hop there")
                + median.applyAsDouble("hop back");
        List<Chart.Pair> pairs = List.of(
                new Chart.Pair("Plain room", floor, median.applyAsDouble("plain room")),
                new Chart.Pair("Encrypted room", floor, median.applyAsDouble("encrypted room")),
                new Chart.Pair(
                        "POST /ask", median.applyAsDouble("bare turn, no tools"), median.applyAsDouble("POST /ask")));
        pairs.forEach(pair -> Lab.report(
                "%-24s %.2fx a floor of %.1f ms", pair.name(), pair.measured() / pair.floor(), pair.floor()));
        Chart.write(pairs, Installed.inProject(isV1 ? "e2e/target/latency-v1.svg" : "e2e/target/latency.svg"));

        Samples plain = new Samples();
        Samples encrypted = new Samples();
        for (int i = 0; i < NEW_ROOMS; i++) {
            String plainRoom = open(person.user, NewRoom.plain("new"));
            String encryptedRoom = open(signed, NewRoom.encrypted("new"));
            plain.add(Rounds.afterPause(() -> person.exchange(plainRoom, "first")));
            encrypted.add(Rounds.afterPause(() -> signed.timeAnswer(encryptedRoom, "first")));
        }
        Lab.report(
                "first answer, plain      %s, %.2fx a later one",
                plain, plain.median() / median.applyAsDouble("plain room"));
        Lab.report(
                "first answer, encrypted  %s, %.2fx a later one",
                encrypted, encrypted.median() / median.applyAsDouble("encrypted room"));
    }

    /** In new sessions, which all grow alike. */
    private Map<String, ToDoubleFunction<String>> measures() {
        String plainRoom = open(person.user, NewRoom.plain("plain"));
        String encryptedRoom = open(signed, NewRoom.encrypted("encrypted"));
        String hopRoom = person.openRoomWith(peer);
        TurtleClient turtle = TurtleClient.of(daemon);
        String turtleSession = turtle.createSession("bench");
        String bare = openCode.createSession("bare");
        String toolless = isV1
                ? openCode.api().post("/session", Json.parse("""
        {"title": "toolless", "permission": [{"permission": "*", "pattern": "*", "action": "deny"}]}""")).field("id")
                : openCode.api()
                        .post("/api/session", Json.parse("""
                {"title": "toolless", "permissions": [{"action": "*", "resource": "*", "effect": "deny"}]}"""))
                        .ok()
                        .at("/data/id")
                        .asText();

        Map<String, ToDoubleFunction<String>> measures = new LinkedHashMap<>();
        measures.put("hop there", prompt -> person.hop(peer, hopRoom));
        measures.put("bare turn", prompt -> bareTurn(bare, prompt));
        measures.put("hop back", prompt -> peer.hop(person, hopRoom));
        measures.put("plain room", prompt -> person.exchange(plainRoom, prompt));
        measures.put("encrypted room", prompt -> signed.timeAnswer(encryptedRoom, prompt));
        measures.put("bare turn, no tools", prompt -> bareTurn(toolless, prompt));
        measures.put(
                "POST /ask",
                prompt -> Samples.time(() -> Lab.require(
                        turtle.ask(turtleSession, prompt).field("reply").equals("echo: " + prompt), prompt)));
        return measures;
    }

    private double bareTurn(String session, String prompt) {
        Http api = openCode.api();
        if (isV1) {
            ObjectNode body = Json.object();
            body.putArray("parts").addObject().put("type", "text").put("text", prompt);
            return Samples.time(() -> Lab.require(
                    api.post("/session/" + session + "/message", body).body().contains("echo: " + prompt),
                    "the bare turn"));
        }
        return Samples.time(() -> {
            api.post("/api/session/" + session + "/prompt", Json.object().put("text", prompt))
                    .ok();
            api.send("POST", "/api/experimental/session/" + session + "/wait", "");
            Lab.require(
                    api.get("/api/session/" + session + "/message?limit=3")
                            .body()
                            .contains("echo: " + prompt),
                    "the bare turn");
        });
    }

    private String open(MatrixUser user, NewRoom room) {
        return Chat.open(user, room, lab.bot).room();
    }
}
