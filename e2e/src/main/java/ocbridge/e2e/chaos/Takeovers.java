package ocbridge.e2e.chaos;

import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.PostgresServer;
import ocbridge.e2e.turtle.TurtleClient;

/** Two daemons on one PostgreSQL, which take turns at one port for turtles, as behind a load balancer. */
final class Takeovers implements AutoCloseable {
    private final PostgresServer postgres;
    private final int proxyPort = Ports.free();

    private Daemon active;
    private Daemon standby;

    Takeovers(Rig rig, Daemon configured) {
        postgres = PostgresServer.start(rig);
        active = configured.set("DATABASE_URL", postgres.newDatabase()).set("PROXY_PORT", proxyPort);
        standby = active.twin().set("PROXY_PORT", proxyPort);
    }

    TurtleClient turtleClient() {
        return new TurtleClient(new Http(Ports.url(proxyPort)).bearer(Daemon.PROXY_TOKEN));
    }

    void start() {
        active.launch();
        awaitServing();
        standby.standBy();
    }

    void killActive() {

        active.kill();
        Daemon killed = active;
        active = standby;
        standby = killed;
    }

    /** Returns once the killed daemon is the new standby. */
    void awaitTakeover() {
        awaitServing();
        standby.standBy();
    }

    private void awaitServing() {
        Wait.until(
                "the active daemon to serve",
                () -> active.isActive() && turtleClient().http().answers("/health"));
    }

    @Override
    public void close() {
        active.close();
        standby.close();
        postgres.stopAndDelete();
    }
}
