package ocbridge.e2e.chaos;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Wait;

/** All who ask, and the prompts that are dealt to them. */
final class Crowd implements AutoCloseable {
    private final List<Asker> askers;
    private final Random random;
    private final Tally tally = new Tally();
    private final List<CompletableFuture<Void>> threads;
    private final List<Prompt> probes = new ArrayList<>();
    private volatile boolean over;
    private int dealt;

    Crowd(List<Asker> askers, Random random) {
        this.askers = askers;
        this.random = random;
        threads = askers.stream().map(this::start).toList();
    }

    private CompletableFuture<Void> start(Asker asker) {
        return CompletableFuture.runAsync(() -> asker.workUntil(() -> over), work -> {
            Thread thread = new Thread(work, asker.name);
            thread.setDaemon(true);
            thread.start();
        });
    }

    int dealt() {
        return dealt;
    }

    void dealUpTo(int total) {
        while (dealt < total) {
            dealt++;
            Asker asker = askers.get(random.nextInt(askers.size()));
            asker.give(asker.invent(dealt, random));
        }
    }

    /** Gives everyone one more prompt, which must be answered. Anything still to be repeated comes before its answer. */
    void probe() {
        for (Asker asker : askers) {
            dealt++;
            Prompt probe = Prompt.instant(dealt);
            probes.add(probe);
            asker.give(probe);
        }
        awaitBacklog(0);
    }

    int backlog() {
        return waiting().size();
    }

    /** Waits for as long as prompts keep ending. Once none has for {@link Wait#PATIENCE}, the rest are stuck. */
    void awaitBacklog(int most) {
        for (int backlog = backlog(); backlog > most; backlog = backlog()) {
            int before = backlog;
            if (!Moment.within(Wait.PATIENCE, () -> backlog() < before)) {
                for (Prompt prompt : waiting()) {
                    tally.violated(prompt.number(), Violation.STUCK, "still waiting at " + Instant.now());
                }
            }
        }
    }

    private List<Prompt> waiting() {
        // An asker's failure is the rig's, and must not pass for a stuck prompt.
        threads.stream().filter(CompletableFuture::isCompletedExceptionally).forEach(CompletableFuture::join);
        return askers.stream()
                .flatMap(asker -> asker.waiting().stream())
                .filter(prompt -> !tally.prompts(Violation.STUCK).contains(prompt.number()))
                .toList();
    }

    Tally judge(ScriptedModel model) {
        close();
        threads.forEach(CompletableFuture::join);
        List<Integer> runs = model.runsOf("").stream()
                .flatMap(call -> Prompt.wordsIn(call.text()).stream())
                .filter(word -> word.place() == 1)
                .map(Prompt.Word::prompt)
                .toList();
        for (Asker asker : askers) {
            asker.judge(tally);
            tally.checkRuns(asker.given(), runs);
        }
        for (Prompt probe : probes) {
            if (!tally.endingOf(probe.number()).equals(Optional.of(Ending.ANSWERED))) {
                tally.violated(probe.number(), Violation.STUCK, "not answered although the faults were over");
            }
        }
        return tally;
    }

    @Override
    public void close() {
        over = true;
    }
}
