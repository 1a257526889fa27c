package ocbridge.e2e.chaos;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import ocbridge.e2e.rig.Unchecked;

/** Someone who sends one conversation's prompts in order, on a thread of their own. */
abstract class Asker {
    private static final long PAUSE_MILLIS = 200;

    final String name;
    private final List<Prompt> given = new CopyOnWriteArrayList<>();
    private volatile int settled;

    Asker(String name) {
        this.name = name;
    }

    /** Goes as far as it can for now. Returns how many of these prompts, from the first, need no more waiting for. */
    abstract int advance(List<Prompt> prompts);

    Prompt invent(int number, Random random) {
        return Prompt.random(number, random);
    }

    /** Called once the thread has ended. */
    abstract void judge(Tally tally);

    final void give(Prompt prompt) {
        given.add(prompt);
    }

    final List<Prompt> given() {
        return List.copyOf(given);
    }

    final List<Prompt> waiting() {
        int from = settled;
        List<Prompt> all = given();
        return all.subList(from, all.size());
    }

    final void workUntil(BooleanSupplier over) {
        while (!over.getAsBoolean()) {
            if (settled < given.size()) {
                settled = advance(given());
            }
            Unchecked.run(() -> Thread.sleep(PAUSE_MILLIS));
        }
    }
}
