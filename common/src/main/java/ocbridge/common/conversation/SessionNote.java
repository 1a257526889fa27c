package ocbridge.common.conversation;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the daemon remembers of a session, to find it again and to show it only to those who were in it.
 *
 * @param kind of the conversation that made it; null if it was begun at the desk
 * @param address that of the conversation which last prompted it
 * @param topic the beginning of its first prompt; null until that is known
 * @param audience the Matrix ids of those who were in it
 */
public record SessionNote(
        Conversation.@Nullable Kind kind,
        String address,
        @Nullable String topic,
        Set<String> audience) {}
