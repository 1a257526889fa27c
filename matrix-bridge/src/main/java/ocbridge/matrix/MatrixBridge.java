package ocbridge.matrix;

import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.schedule.Scheduler;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixStatus;
import ocbridge.matrix.inbox.Inbox;
import ocbridge.matrix.inbox.InboxWorker;
import ocbridge.matrix.outbox.Outbox;
import ocbridge.matrix.outbox.OutboxSender;
import ocbridge.matrix.room.EchoGuard;
import ocbridge.matrix.room.RoomSurface;
import ocbridge.matrix.room.Rooms;
import ocbridge.matrix.room.SendReports;
import ocbridge.matrix.room.Typing;
import ocbridge.matrix.room.Voice;

/** Events come in through the inbox, become turns, and their outcomes go out through the outbox. */
public final class MatrixBridge implements AutoCloseable {
    private final MatrixClient client;

    private final Inbox inbox;
    private final Outbox outbox;
    private final InboxWorker worker;
    private final OutboxSender sender;
    private final Typing typing;

    /** @param scheduler for calls to the homeserver, apart from the core's */
    public MatrixBridge(Core core, MatrixSettings settings, MatrixClient client, Scheduler scheduler) {
        this.client = client;
        outbox = new Outbox(core.database(), scheduler);
        Voice voice = new Voice(outbox, settings.language(), settings.maxChunk());
        EchoGuard echoes = new EchoGuard(scheduler);
        sender = new OutboxSender(outbox, client, scheduler, new SendReports(voice, echoes));
        typing = new Typing(core, client, scheduler);
        core.attach(Conversation.Kind.ROOM, new RoomSurface(core, voice, typing));

        inbox = new Inbox(core.database(), scheduler, settings.allowed());
        Rooms rooms = new Rooms(core, settings, client, voice, typing, echoes, inbox);
        worker = new InboxWorker(inbox, client, scheduler, rooms);
    }

    public void start() {
        client.start(worker);
        worker.start();
        sender.start();
        typing.start();
        inbox.keepBounded();
        outbox.keepBounded();
    }

    public MatrixStatus status() {
        return client.status();
    }

    @Override
    public void close() {
        client.close();
    }
}
