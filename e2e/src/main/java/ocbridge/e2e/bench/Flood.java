package ocbridge.e2e.bench;

import java.time.Duration;
import java.util.stream.IntStream;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.rig.Unchecked;
import ocbridge.e2e.server.Daemon;

/** How long a quiet room waits under Synapse's default limits, while another has more answers than the bot may send. */
record Flood(Lab lab) {
    private static final int LONG_ANSWERS = 6;
    private static final int QUESTIONS = 8;
    /** Not a multiple of the five seconds between sends, so that the questions fall at different points of those. */
    private static final Duration PAUSE = Duration.ofMillis(1300);

    void run() {
        Listener quiet = new Listener(lab.synapse.register("quiet"));
        Daemon daemon = lab.daemon(lab.realOpenCode().url(), quiet.user.account())
                .unset("MATRIX_RATE_LIMIT")
                .set("BUSY_POLICY", "queue")
                .serve();
        String room = Chat.open(quiet.user, NewRoom.plain("quiet"), lab.bot).room();
        Chat loud = Chat.open(new PlainUser(lab.user), NewRoom.plain("loud"), lab.bot);
        IntStream.range(0, LONG_ANSWERS).forEach(unused -> loud.say("@long 36000"));
        loud.awaitAnswers(10);

        for (int question = 1; question <= QUESTIONS; question++) {
            long pause = PAUSE.toMillis() * (question % 4);
            Unchecked.run(() -> Thread.sleep(pause));
            Lab.report("the quiet room waits %.1f s", quiet.exchange(room, "question " + question) / 1000);
        }
        Lab.require(daemon.admin().get("/ready").json().path("outboxDepth").asInt() > 0, "the flood lasted");
    }
}
