package ocbridge.matrix.room;

import ocbridge.common.actor.Actor;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixException;
import ocbridge.matrix.client.MatrixStatus;
import ocbridge.matrix.client.RoomId;
import ocbridge.matrix.files.OutgoingFiles;
import org.jspecify.annotations.Nullable;

/** Tells the agent where it is read. A speaker is named by Matrix id, since a display name is anyone's text. */
public record RoomInstructions(MatrixClient client) {
    private static final String CHAT = """
            Your answers are read in a Matrix chat, often on a phone. Lead with the result, keep it short, and avoid \
            wide tables. The reader sees neither your tool calls nor the project's files.
            To send a file of the project, link it in your answer, as [report](out/report.pdf), or embed a picture, as \
            ![plot](plot.png). Up to %d are uploaded after the answer, so link only those that the reader should \
            receive. To mention a file without sending it, put its path in backticks.""".formatted(OutgoingFiles.MAX_PER_ANSWER);

    String of(RoomId room, @Nullable Actor speaker) {
        return speaker != null && speaker.isMatrixUser() && mayBeShared(room)
                ? CHAT
                        + "\nSeveral people may read and write in this room. The message that began this turn is from %s."
                                .formatted(speaker.name())
                : CHAT;
    }

    /** A prompt does not wait for a homeserver that is down. */
    private boolean mayBeShared(RoomId room) {
        try {
            return client.status().state() != MatrixStatus.State.SYNCING
                    || client.members(room).size() > 2;
        } catch (MatrixException e) {
            return true;
        }
    }
}
