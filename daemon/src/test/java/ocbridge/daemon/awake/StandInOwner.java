package ocbridge.daemon.awake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A JVM that leads a process group, takes hold of something and has no way out but a signal. */
final class StandInOwner {
    private StandInOwner() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments[0].equals("pause")) {
            PausedProcesses.pause(List.of(arguments[1]), Path.of(arguments[2]));
        } else {
            new SleepInhibitor(Map.of("PATH", arguments[1])).hold(true);
        }
        System.out.println("ready");
        System.in.readAllBytes();
    }

    static Process start(String... arguments) throws IOException {
        // A build that runs in the background inherits INT or HUP as ignored.
        ProcessBuilder builder = new ProcessBuilder(
                "perl",
                "-MPOSIX",
                "-e",
                "$SIG{INT} = $SIG{HUP} = 'DEFAULT'; POSIX::setsid(); exec @ARGV",
                System.getProperty("java.home") + "/bin/java",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                StandInOwner.class.getName());
        builder.command().addAll(List.of(arguments));
        Process owner = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        assertThat(owner.inputReader(UTF_8).readLine()).isEqualTo("ready");
        return owner;
    }
}
