package ocbridge.matrix;

import java.util.ArrayList;
import java.util.List;
import ocbridge.common.Core;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.schedule.Scheduler;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixStatus;
import ocbridge.matrix.command.BasicCommands;
import ocbridge.matrix.command.Command;
import ocbridge.matrix.command.CommandTable;
import ocbridge.matrix.inbox.Inbox;
import ocbridge.matrix.inbox.InboxWorker;
import ocbridge.matrix.outbox.MutedRooms;
import ocbridge.matrix.outbox.Outbox;
import ocbridge.matrix.outbox.OutboxSender;
import ocbridge.matrix.outbox.SendBudget;
import ocbridge.matrix.request.Approvals;
import ocbridge.matrix.request.Boards;
import ocbridge.matrix.request.RequestPosts;
import ocbridge.matrix.room.EchoGuard;
import ocbridge.matrix.room.Listening;
import ocbridge.matrix.room.Messages;
import ocbridge.matrix.room.Progress;
import ocbridge.matrix.room.Prompts;
import ocbridge.matrix.room.RoomLife;
import ocbridge.matrix.room.RoomRecords;
import ocbridge.matrix.room.RoomSurface;
import ocbridge.matrix.room.Rooms;
import ocbridge.matrix.room.SendReports;
import ocbridge.matrix.room.Typing;
import ocbridge.matrix.room.UnanswerablePrompts;
import ocbridge.matrix.voice.Voice;

/** Events come in through the inbox, become turns, and their outcomes go out through the outbox. */
public final class MatrixBridge implements AutoCloseable {
    private final MatrixClient client;

    private final Inbox inbox;
    private final Outbox outbox;
    private final UnanswerablePrompts unanswerable;
    private final MutedRooms muted;
    private final InboxWorker worker;
    private final OutboxSender sender;
    private final Typing typing;

    /** @param scheduler for calls to the homeserver, apart from the core's */
    public MatrixBridge(Core core, MatrixSettings settings, MatrixClient client, Scheduler scheduler) {
        this.client = client;
        outbox = new Outbox(core.database(), scheduler);
        inbox = new Inbox(core.database(), scheduler, settings.allowed());
        Voice voice = new Voice(core.database(), outbox, settings.language(), settings.maxChunk());
        EchoGuard echoes = new EchoGuard(scheduler);
        typing = new Typing(core, client, scheduler);
        voice.onBusy(typing::update);
        SendBudget budget = new SendBudget(settings.rateLimit(), scheduler, typing::rooms);
        unanswerable = new UnanswerablePrompts(core, voice, outbox);
        muted = new MutedRooms(core.database(), client, scheduler, unanswerable::declineWaiting);
        sender = new OutboxSender(outbox, muted, client, scheduler, budget, new SendReports(voice, echoes));
        core.attach(Conversation.Kind.ROOM, new RoomSurface(core, voice, new Progress(voice, scheduler), typing));
        core.requests().listen(new RequestPosts(voice, new Boards(settings.adminRoom())));
        worker = new InboxWorker(inbox, client, scheduler, rooms(core, settings, voice, echoes));
    }

    private Rooms rooms(Core core, MatrixSettings settings, Voice voice, EchoGuard echoes) {
        RoomRecords records = new RoomRecords(core.database());
        Listening listening =
                new Listening(core, client, records, settings.account().user(), voice);
        Approvals approvals = new Approvals(
                core.requests(),
                core.conversations(),
                outbox,
                voice,
                new Boards(settings.adminRoom()),
                settings.reactionApprovals());
        Prompts prompts = new Prompts(core, settings, client, voice, inbox);
        List<Command> commands = new ArrayList<>(BasicCommands.all(core, voice, inbox));
        commands.addAll(approvals.commands());
        commands.add(prompts.queueCommand());
        commands.add(listening.command());
        Messages messages = new Messages(
                core,
                settings,
                client,
                voice,
                echoes,
                listening,
                new CommandTable(voice, commands),
                approvals,
                prompts,
                muted,
                unanswerable);
        return new Rooms(settings, voice, outbox, new RoomLife(core, client, records, settings.allowed()), messages);
    }

    public void start() {
        client.start(worker);
        worker.start();
        sender.start();
        typing.start();
        inbox.keepBounded();
        outbox.keepBounded();
    }

    public int outboxDepth() {
        return outbox.depth();
    }

    /** The name and id of each room in which the bot may not speak. */
    public List<String> mutedRooms() {
        return muted.labels();
    }

    public MatrixStatus status() {
        return client.status();
    }

    @Override
    public void close() {
        client.close();
    }
}
