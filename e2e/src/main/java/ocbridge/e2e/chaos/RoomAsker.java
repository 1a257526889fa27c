package ocbridge.e2e.chaos;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.Lock;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.TimelineEvent;
import ocbridge.e2e.rig.Unchecked;

/**
 * A person who does not wait for one answer before sending the next prompt, so that the room's queue fills. They decide
 * each request one read after they saw it, even if its turn has ended meanwhile.
 */
final class RoomAsker extends Asker {
    private static final Duration BETWEEN_READS = Duration.ofMillis(800);

    private final Chat chat;
    private final Lock homeserverUp;
    private final Outages outages;
    private final List<Asked> asked = new ArrayList<>();
    private final Path effectsFile;
    private final boolean takesReasons;
    private final Map<Integer, Instant> decidedAt = new HashMap<>();
    private volatile List<PostedRequest> seen = List.of();
    private Instant nextRead = Instant.EPOCH;
    private int settled;

    RoomAsker(String name, Chat chat, Lock homeserverUp, Outages outages, Path effectsFile, boolean takesReasons) {
        super(name);
        this.chat = chat;
        this.homeserverUp = homeserverUp;
        this.outages = outages;
        this.effectsFile = effectsFile;
        this.takesReasons = takesReasons;
    }

    @Override
    Prompt invent(int number, Random random) {
        return Prompt.randomWithTools(number, random);
    }

    int requestsSeen() {
        return seen.size();
    }

    @Override
    int advance(List<Prompt> prompts) {
        // Nobody could tell whether a prompt that was sent to a dying homeserver is owed an answer.
        homeserverUp.lock();
        try {
            if (asked.size() < prompts.size() && !awaitsQuestion()) {
                Prompt next = prompts.get(asked.size());
                asked.add(new Asked(next, Instant.now()));
                chat.say(next.text());
            } else if (Instant.now().isAfter(nextRead)) {
                seen.forEach(this::decide);
                read();
                nextRead = Instant.now().plus(BETWEEN_READS);
            }
            return settled;
        } finally {
            homeserverUp.unlock();
        }
    }

    /** A prompt that was sent now could be taken as the answer. */
    private boolean awaitsQuestion() {
        return asked.stream().skip(settled).anyMatch(one -> one.prompt().tool() == Prompt.Tool.QUESTION);
    }

    private void decide(PostedRequest request) {
        for (Asked one : asked) {
            if (one.number() == request.prompt() && decidedAt.putIfAbsent(one.number(), Instant.now()) == null) {
                chat.say(one.prompt().decision(request.number(), takesReasons));
            }
        }
    }

    private void read() {
        List<TimelineEvent> fromBot = chat.fromBot();
        seen = PostedRequest.in(fromBot);
        Tally soFar = new Tally();
        Transcript.judge(asked, fromBot, outages, soFar);
        for (int at = settled; at < asked.size(); at++) {
            if (soFar.endingOf(asked.get(at).number()).isPresent()) {
                settled = at + 1;
            }
        }
    }

    @Override
    void judge(Tally tally) {
        List<TimelineEvent> fromBot = chat.fromBot();
        Transcript.judge(asked, fromBot, outages, tally);
        List<String> lines =
                Files.exists(effectsFile) ? Unchecked.get(() -> Files.readAllLines(effectsFile)) : List.of();
        new Effects(lines, decidedAt, outages, tally).judge(given(), fromBot);
    }

    /** The whole room, for whoever looks into a violation. */
    List<String> timeline() {
        return chat.user().timeline(chat.room()).stream()
                .map(event -> "%s %s %s %s".formatted(event.at(), event.id(), event.sender(), event.content()))
                .toList();
    }
}
