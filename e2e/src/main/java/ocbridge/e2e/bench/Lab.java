package ocbridge.e2e.bench;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.stream.Stream;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.server.AcpHome;
import ocbridge.e2e.server.AcpProgram;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.server.Synapse;

/** One part's servers. No part inherits another's data or warmth. */
final class Lab implements AutoCloseable {
    final Rig rig;
    final Synapse synapse;
    final Account bot;
    final Account user;
    final ScriptedModel model = ScriptedModel.start();

    Lab(String name, Synapse.Limits limits) {
        rig = new Rig("bench-" + name);
        synapse = Synapse.start(rig, limits);
        bot = synapse.register("bot");
        user = synapse.register("user");
    }

    OpenCodeServer realOpenCode() {
        return realOpenCode(OpenCodeRelease.V2);
    }

    OpenCodeServer realOpenCode(OpenCodeRelease release) {
        return OpenCodeServer.start(rig, release, ShellRule.ASK, model);
    }

    AcpHome acpHome(AcpProgram program) {
        return AcpHome.create(rig, program, model);
    }

    Daemon daemon(String openCodeUrl, Account... others) {
        return configure(Daemon.using(rig, openCodeUrl), others);
    }

    Daemon daemon(AcpHome home) {
        return configure(Daemon.driving(rig, home, rig.folder("workspace")));
    }

    /** With the launcher's own flags, and no limit on turtles. Not yet started. */
    private Daemon configure(Daemon daemon, Account... others) {
        return daemon.withMatrix(
                        bot, Stream.concat(Stream.of(user), Stream.of(others)).toArray(Account[]::new))
                .set("JAVA_OPTS", requireNonNullElse(System.getenv("JAVA_OPTS"), ""))
                .set("TURTLE_PROMPTS_PER_MINUTE", 1_000_000)
                .set("TURTLE_TURNS_AT_ONCE", 1_000_000);
    }

    static void report(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }

    static void require(boolean condition, String what) {
        if (!condition) {
            throw new IllegalStateException("Wrong result: " + what);
        }
    }

    @Override
    public void close() {
        rig.close();
        model.close();
    }
}
