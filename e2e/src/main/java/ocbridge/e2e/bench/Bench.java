package ocbridge.e2e.bench;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.Synapse;

public final class Bench {
    private Bench() {}

    public static void main(String[] arguments) {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        Map<String, Consumer<Lab>> parts = new LinkedHashMap<>();
        parts.put("latency", lab -> new Latency(lab, OpenCodeRelease.V2).run());
        parts.put("fresh", lab -> new Latency(lab, OpenCodeRelease.V2).runFresh());
        parts.put("latency-v1", lab -> new Latency(lab, OpenCodeRelease.V1).run());
        parts.put("fresh-v1", lab -> new Latency(lab, OpenCodeRelease.V1).runFresh());
        parts.put("acp", lab -> new AcpLatency(lab).run());
        parts.put("flood", lab -> new Flood(lab).run());
        parts.put("crowd", lab -> new Crowds(lab).fiftyRooms());
        parts.put("scale", lab -> new Crowds(lab).roomsAndTurtles());
        parts.put("orders", lab -> new TurtleOrders(lab).run());
        parts.put("growth", lab -> new Growth(lab).run());
        parts.put("size", lab -> new Sizes(lab).run());
        parts.put("rest", lab -> new Rest(lab).run());
        parts.put("takeover", lab -> new Takeover(lab).run());
        List<String> chosen = arguments.length == 0 ? List.copyOf(parts.keySet()) : List.of(arguments);
        if (!parts.keySet().containsAll(chosen)) {
            System.err.println("Usage: scripts/bench [" + String.join("] [", parts.keySet())
                    + "]\nWith no part named, it runs them all. JAVA_OPTS reaches the daemon.");
            System.exit(chosen.contains("--help") ? 0 : 2);
        }
        System.out.printf("%d cores, Java %s%n", Runtime.getRuntime().availableProcessors(), Runtime.version());
        for (String name : chosen) {
            System.out.printf("%n== %s%n", name);
            try (Lab lab = new Lab(name, name.equals("flood") ? Synapse.Limits.DEFAULT : Synapse.Limits.OFF)) {
                requireNonNull(parts.get(name)).accept(lab);
            }
        }
        System.exit(0);
    }
}
