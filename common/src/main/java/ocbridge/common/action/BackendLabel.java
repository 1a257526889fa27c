package ocbridge.common.action;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import ocbridge.common.agent.Agent;
import ocbridge.common.phrase.Phrase;

/** A backend and its state on one line, for a list to choose from. */
public final class BackendLabel {
    private BackendLabel() {}

    /** @param words puts a phrase and its values in the reader's language */
    public static String of(Routing.State state, BiFunction<Phrase, Object[], String> words) {
        List<Phrase> facts = new ArrayList<>();
        if (Agent.NOT_STARTED.equals(state.version())) {
            facts.add(Phrase.BACKEND_STANDBY);
        } else {
            facts.add(state.isUp() ? Phrase.BACKEND_UP : Phrase.BACKEND_DOWN);
        }
        if (state.busy() > 0) {
            facts.add(Phrase.BACKEND_BUSY);
        }
        if (!state.canAsk()) {
            facts.add(Phrase.BACKEND_CANNOT_ASK);
        }
        if (!state.isUsable()) {
            facts.add(Phrase.BACKEND_NEEDS_SETTING);
        }
        StringBuilder label = new StringBuilder(state.name().value());
        facts.forEach(fact -> label.append(" · ").append(words.apply(fact, new Object[] {state.busy()})));
        return label.toString();
    }
}
