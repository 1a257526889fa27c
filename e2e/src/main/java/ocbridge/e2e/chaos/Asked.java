package ocbridge.e2e.chaos;

import java.time.Instant;

/** @param at just before the prompt was sent */
record Asked(Prompt prompt, Instant at) {
    int number() {
        return prompt.number();
    }
}
