package ocbridge.common.turn;

import ocbridge.common.failure.Failure;

/** How a turn ended. Each turn gets exactly one. */
public sealed interface Outcome {
    Turn.State state();

    record Done(String reply) implements Outcome {
        @Override
        public Turn.State state() {
            return Turn.State.DONE;
        }
    }

    /** @param partialReply what the agent had said by then, if anything */
    record Failed(Failure failure, String partialReply) implements Outcome {
        public Failed(Failure failure) {
            this(failure, "");
        }

        @Override
        public Turn.State state() {
            return Turn.State.FAILED;
        }
    }

    record Stopped() implements Outcome {
        @Override
        public Turn.State state() {
            return Turn.State.STOPPED;
        }
    }
}
