package ocbridge.e2e.chaos;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import ocbridge.e2e.matrix.Chat;

/** A person who does not wait for one answer before sending the next prompt, so that the room's queue fills. */
final class RoomAsker extends Asker {
    private static final Duration BETWEEN_READS = Duration.ofMillis(800);

    private final Chat chat;
    private final Lock homeserverUp;
    private final Outages outages;
    private final List<Asked> asked = new ArrayList<>();
    private Instant nextRead = Instant.EPOCH;
    private int settled;

    RoomAsker(String name, Chat chat, Lock homeserverUp, Outages outages) {
        super(name);
        this.chat = chat;
        this.homeserverUp = homeserverUp;
        this.outages = outages;
    }

    @Override
    int advance(List<Prompt> prompts) {
        // Nobody could tell whether a prompt that was sent to a dying homeserver is owed an answer.
        homeserverUp.lock();
        try {
            if (asked.size() < prompts.size()) {
                Prompt next = prompts.get(asked.size());
                asked.add(new Asked(next, Instant.now()));
                chat.say(next.text());
            } else if (Instant.now().isAfter(nextRead)) {
                read();
                nextRead = Instant.now().plus(BETWEEN_READS);
            }
            return settled;
        } finally {
            homeserverUp.unlock();
        }
    }

    private void read() {
        Tally soFar = new Tally();
        judge(soFar);
        for (int at = settled; at < asked.size(); at++) {
            if (soFar.endingOf(asked.get(at).number()).isPresent()) {
                settled = at + 1;
            }
        }
    }

    @Override
    void judge(Tally tally) {
        Transcript.judge(asked, chat.fromBot(), outages, tally);
    }

    /** The whole room, for whoever looks into a violation. */
    List<String> timeline() {
        return chat.user().timeline(chat.room()).stream()
                .map(event -> "%s %s %s %s".formatted(event.at(), event.id(), event.sender(), event.content()))
                .toList();
    }
}
