package ocbridge.matrix.room;

import java.util.Locale;
import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.matrix.client.EventId;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.client.UserId;
import ocbridge.matrix.command.Command;
import ocbridge.matrix.text.Phrase;
import ocbridge.matrix.voice.Place;
import ocbridge.matrix.voice.Voice;
import org.jspecify.annotations.Nullable;

/** Tells what is meant for the bot from what people in a shared room say to each other. */
public record Listening(Core core, MatrixClient client, RoomRecords records, UserId bot, Voice voice) {
    public Command command() {
        return Command.local("listen", "[all|mentions]", Phrase.HELP_LISTEN, call -> {
            RoomId room = call.place().room();
            String mode = call.arguments().toLowerCase(Locale.ROOT);
            if (mode.equals("all") || mode.startsWith("mention")) {
                records.setListensToAll(room, mode.equals("all"));
            }
            voice.say(call.place(), records.listensToAll(room) ? Phrase.LISTEN_ALL : Phrase.LISTEN_MENTIONS);
        });
    }

    /** For a message that does not mention it. Going on in a thread in which the agent works is a reply to it. */
    boolean isAddressed(Place place, @Nullable EventId repliedTo) {
        RoomId room = place.room();
        EventId thread = place.thread();
        return records.listensToAll(room)
                || client.members(room).size() <= 2
                || (thread != null
                        && (core.conversations()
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
