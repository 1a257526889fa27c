package ocbridge.matrix.request;

import java.util.Optional;
import ocbridge.common.agent.Ask;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.request.Request;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.messenger.Place;
import org.jspecify.annotations.Nullable;

/** Where a request is shown and decided: in its own room or, for a turtle's permission, in the admin's. */
public record RequestDestinations(@Nullable RoomId adminRoom) {
    Optional<Place> of(Conversation conversation) {
        return switch (conversation.kind()) {
            case ROOM -> Optional.of(Place.of(conversation));
            case TURTLE -> Optional.ofNullable(adminRoom).map(Place::of);
            default -> Optional.empty();
        };
    }

    /** A turtle answers its own questions. */
    Optional<Place> of(Conversation conversation, Request request) {
        return of(conversation)
                .filter(place ->
                        conversation.kind() == Conversation.Kind.ROOM || request.ask() instanceof Ask.Permission);
    }
}
