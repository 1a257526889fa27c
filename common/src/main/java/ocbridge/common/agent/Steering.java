package ocbridge.common.agent;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Adds a prompt to a running turn, which takes it at its next step. A steer never starts a turn, so once the session is
 * inactive, it is certain whether the model got it.
 */
public interface Steering extends Ability {

    /**
     * A steer that is in neither set has not reached the model.
     *
     * @param joined the steers that the reply answers too
     * @param following those that were taken after the turn's last step, and have a reply of their own
     */
    record SteeredReply(Reply reply, Set<MessageId> joined, Set<MessageId> following) {

        /** @param messages from the prompt on, in the order in which the model met them */
        public static SteeredReply of(Reply reply, List<MessageId> messages, Set<MessageId> steers) {
            int end = messages.indexOf(reply.lastMessage()) + 1;
            return new SteeredReply(
                    reply,
                    among(messages.subList(0, end), steers),
                    among(messages.subList(end, messages.size()), steers));
        }

        private static Set<MessageId> among(List<MessageId> messages, Set<MessageId> steers) {
            return messages.stream().filter(steers::contains).collect(Collectors.toSet());
        }
    }

    /** Whether a steer that is sent now would come after that prompt. */
    boolean hasBegun(Session session, MessageId prompt);

    /** Gives a running turn stricter rules. False if the agent reads its rules only when a turn begins. */
    default boolean tighten(Session session, SessionSetup setup) {
        return false;
    }

    /** Returns once the agent has stored it. Safe to repeat under the same id. */
    void steer(Session session, SessionSetup setup, MessageId id, String prompt, List<Attachment> attachments);

    /** Like {@link Agent#read}, for a prompt that those steers were sent after. */
    SteeredReply readSteered(Session session, MessageId prompt, Set<MessageId> steers);

    /** Removes a steer that has not reached the model from an inactive session. Returns whether it was there. */
    boolean withdraw(Session session, MessageId steer);
}
