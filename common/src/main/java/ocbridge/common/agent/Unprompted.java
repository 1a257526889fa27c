package ocbridge.common.agent;

/**
 * The result of looking for a turn that began with no prompt.
 *
 * @param mark if one was found, the message that opened it; otherwise where the next search may start
 */
public record Unprompted(boolean found, MessageId mark) {}
