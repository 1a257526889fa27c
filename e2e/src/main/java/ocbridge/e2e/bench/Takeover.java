package ocbridge.e2e.bench;

import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.PostgresServer;

/** How long a room waits for an answer when the active daemon has just been killed or frozen, and a standby takes over. */
record Takeover(Lab lab) {
    private static final int REPEATS = 3;

    void run() {
        PostgresServer postgres = PostgresServer.start(lab.rig);
        try (OpenCodeServer openCode = lab.realOpenCode()) {
            Daemon active = lab.daemon(openCode.url())
                    .set("DATABASE_URL", postgres.newDatabase())
                    .serve();
            Listener person = new Listener(lab.user);
            String room =
                    Chat.open(person.user, NewRoom.plain("takeover"), lab.bot).room();
            person.exchange(room, "first");
            Samples afterKill = new Samples();
            Samples afterFreeze = new Samples();
            for (int i = 0; i < REPEATS; i++) {
                Daemon second = active.twin().standBy();
                active.kill();
                afterKill.add(person.exchange(room, "killed " + i));
                active = second.twin().standBy();
                second.whileFrozen(() -> afterFreeze.add(person.exchange(room, "frozen")));
                second.close();
            }
            Lab.report("until the standby has answered: after a kill, %s; after a freeze, %s", afterKill, afterFreeze);
        } finally {
            postgres.stopAndDelete();
        }
    }
}
