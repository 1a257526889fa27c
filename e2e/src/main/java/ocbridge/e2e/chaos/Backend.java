package ocbridge.e2e.chaos;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.server.AcpHome;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;

/** The agent of one run, and how it is taken down. */
sealed interface Backend {
    static Backend start(Rig rig, ScriptedModel model, Options options) {
        if (options.acp() == null) {
            OpenCodeServer server = OpenCodeServer.start(rig, options.release(), ShellRule.ASK, model);
            return new Served(Daemon.using(rig, server), server);
        }
        Path workspace = rig.folder("workspace");
        return new Acp(Daemon.driving(rig, AcpHome.create(rig, options.acp(), model), workspace), workspace);
    }

    /** The daemon that uses it. */
    Daemon daemon();

    Path workspace();

    void kill();

    void terminate();

    void revive();

    record Served(Daemon daemon, OpenCodeServer server) implements Backend {
        @Override
        public Path workspace() {
            return server.workspace();
        }

        @Override
        public void kill() {
            server.kill();
        }

        @Override
        public void terminate() {
            server.terminate();
        }

        @Override
        public void revive() {
            server.start();
        }
    }

    record Acp(Daemon daemon, Path workspace) implements Backend {
        @Override
        public void kill() {
            signal(ProcessHandle::destroyForcibly);
        }

        @Override
        public void terminate() {
            signal(ProcessHandle::destroy);
        }

        @Override
        public void revive() {
            // The daemon starts it again for the next prompt.
        }

        /** Spares the shells and the sandbox around the agent, whose task it is to clear up after it. */
        private void signal(Consumer<ProcessHandle> signal) {
            List<ProcessHandle> processes = daemon.process().descendants().toList();
            processes.stream()
                    .filter(process -> process.info().command().orElse("").matches(".*/node"))
                    .forEach(signal);
        }
    }
}
