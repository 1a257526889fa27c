package ocbridge.matrix.room;

import java.util.Locale;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Right;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Phrase;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import ocbridge.matrix.command.Command;
import ocbridge.matrix.messenger.Place;
import ocbridge.matrix.messenger.RoomMessenger;
import org.jspecify.annotations.Nullable;

/** Tells what is meant for the bot from what people in a shared room say to each other. */
public record AddressFilter(
        Conversations conversations,
        MatrixClient client,
        MatrixRoomStore records,
        UserId bot,
        RoomMessenger messenger) {
    public Command command() {
        return Command.transactional("listen", "[all|mentions]", Phrase.HELP_LISTEN, call -> {
            RoomId room = call.place().room();
            String mode = call.arguments().toLowerCase(Locale.ROOT);
            if (mode.equals("all") || mode.startsWith("mention")) {
                Right.SWITCH.require(call.sender());
                records.setListensToAll(room, mode.equals("all"));
            }
            messenger.say(call.place(), records.listensToAll(room) ? Phrase.LISTEN_ALL : Phrase.LISTEN_MENTIONS);
        });
    }

    /** For a message that does not mention the bot. One in a thread where the agent works counts as a reply to it. */
    boolean isAddressed(Place place, @Nullable EventId repliedTo) {
        RoomId room = place.room();
        EventId thread = place.thread();
        return records.listensToAll(room)
                || client.members(room).size() <= 2
                || (thread != null
                        && (conversations
                                        .find(Conversation.Kind.ROOM, place.address())
                                        .isPresent()
                                || isOurs(room, thread)))
                || (repliedTo != null && isOurs(room, repliedTo));
    }

    private boolean isOurs(RoomId room, EventId id) {
        return client.event(room, id)
                .filter(event -> event.sender().equals(bot))
                .isPresent();
    }
}
