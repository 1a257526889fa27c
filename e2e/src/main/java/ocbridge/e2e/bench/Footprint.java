package ocbridge.e2e.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.server.Server;

/** What Linux says of a process. */
record Footprint(long residentMb, long peakMb, long threads, Duration cpu) {
    static Footprint of(Server server) {
        String status = Unchecked.get(() ->
                Files.readString(Path.of("/proc", Long.toString(server.process().pid()), "status")));
        return new Footprint(
                megabytes(field(status, "VmRSS")),
                megabytes(field(status, "VmHWM")),
                field(status, "Threads"),
                server.process().info().totalCpuDuration().orElseThrow());
    }

    long cpuMillisSince(Footprint earlier) {
        return cpu.minus(earlier.cpu).toMillis();
    }

    private static long megabytes(long kibibytes) {
        return kibibytes * 1024 / 1_000_000;
    }

    private static long field(String status, String name) {
        return status.lines()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public String toString() {
        return "%d MB resident (peak %d), %d threads".formatted(residentMb, peakMb, threads);
    }
}
