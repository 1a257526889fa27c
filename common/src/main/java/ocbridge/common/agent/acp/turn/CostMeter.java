package ocbridge.common.agent.acp.turn;

import com.fasterxml.jackson.databind.JsonNode;

/** Turns a session's running total of dollars, which some agents start again when they load it, into amounts spent. */
public final class CostMeter {
    private double reported;
    private double uncharged;
    private boolean mayHaveRestarted = true;

    /** @param reported the total that the agent gave before the session was last closed */
    public CostMeter(double reported) {
        this.reported = reported;
    }

    /** @param afterWork whether the model has been at work since the session was opened */
    public synchronized void report(JsonNode cost, boolean afterWork) {
        if (!cost.path("amount").isNumber() || !cost.path("currency").asText().equals("USD")) {
            return;
        }
        double total = Math.max(0, cost.path("amount").asDouble());
        // Work is not free, so a first total that has not grown was counted from zero.
        boolean restarted = total < reported || (mayHaveRestarted && afterWork && total <= reported);
        uncharged += restarted ? (afterWork ? total : 0) : total - reported;
        reported = total;
        mayHaveRestarted = false;
    }

    /** What was spent since the last call. */
    public synchronized double take() {
        double spent = uncharged;
        uncharged = 0;
        return spent;
    }

    public synchronized double reported() {
        return reported;
    }
}
