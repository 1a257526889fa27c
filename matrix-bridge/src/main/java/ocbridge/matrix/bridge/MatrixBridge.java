package ocbridge.matrix.bridge;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ocbridge.common.Core;
import ocbridge.common.action.Actions;
import ocbridge.common.action.Conversations;
import ocbridge.common.agent.ApprovalMode;
import ocbridge.common.away.AwayRuns;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.feature.Features;
import ocbridge.common.storage.Database;
import ocbridge.common.turtle.TurtleControl;
import ocbridge.matrix.MatrixSettings;
import ocbridge.matrix.attachment.FileFetcher;
import ocbridge.matrix.attachment.FileTimer;
import ocbridge.matrix.attachment.WaitingFiles;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixStatus;
import ocbridge.matrix.command.AwayCommand;
import ocbridge.matrix.command.BackendCommand;
import ocbridge.matrix.command.BranchCommands;
import ocbridge.matrix.command.ChangeCommands;
import ocbridge.matrix.command.ChoiceCommands;
import ocbridge.matrix.command.Command;
import ocbridge.matrix.command.CommandFiles;
import ocbridge.matrix.command.CommandTable;
import ocbridge.matrix.command.ReviewCommands;
import ocbridge.matrix.command.ScheduleCommands;
import ocbridge.matrix.command.SessionCommands;
import ocbridge.matrix.command.StatusCommand;
import ocbridge.matrix.command.StopCommands;
import ocbridge.matrix.command.TaskCommands;
import ocbridge.matrix.command.TurtleCommands;
import ocbridge.matrix.command.UsageCommand;
import ocbridge.matrix.files.OutgoingFiles;
import ocbridge.matrix.inbox.Inbox;
import ocbridge.matrix.inbox.InboxWorker;
import ocbridge.matrix.messenger.RoomMessenger;
import ocbridge.matrix.messenger.TypingIndicator;
import ocbridge.matrix.outbox.FileUploader;
import ocbridge.matrix.outbox.MutedRooms;
import ocbridge.matrix.outbox.Outbox;
import ocbridge.matrix.outbox.OutboxSender;
import ocbridge.matrix.outbox.RequestAudience;
import ocbridge.matrix.outbox.SendBudget;
import ocbridge.matrix.request.DecisionHandler;
import ocbridge.matrix.request.RequestDestinations;
import ocbridge.matrix.request.RequestPosts;
import ocbridge.matrix.room.AddressFilter;
import ocbridge.matrix.room.EchoGuard;
import ocbridge.matrix.room.LateMentions;
import ocbridge.matrix.room.MatrixRoomStore;
import ocbridge.matrix.room.MessageRouter;
import ocbridge.matrix.room.ProgressReporter;
import ocbridge.matrix.room.PromptComposer;
import ocbridge.matrix.room.PromptHandler;
import ocbridge.matrix.room.PromptIntake;
import ocbridge.matrix.room.RefusedPrompts;
import ocbridge.matrix.room.RoomEventHandler;
import ocbridge.matrix.room.RoomInstructions;
import ocbridge.matrix.room.RoomLifecycle;
import ocbridge.matrix.room.RoomReaders;
import ocbridge.matrix.room.RoomSendListener;
import ocbridge.matrix.room.RoomTransport;
import ocbridge.matrix.room.UnanswerablePrompts;
import ocbridge.matrix.room.VoiceNotes;
import ocbridge.matrix.speech.Transcriber;

/** Events come in through the inbox, become turns, and their outcomes go out through the outbox. */
public final class MatrixBridge implements AutoCloseable {
    private final MatrixClient client;

    private final Inbox inbox;
    private final Outbox outbox;

    private final MutedRooms muted;
    private final RefusedPrompts refused;
    private final InboxWorker worker;
    private final OutboxSender sender;
    private final TypingIndicator typing;

    private final WaitingFiles waitingFiles;
    private final FileTimer fileTimer;

    /** @param scheduler for calls to the homeserver, apart from the core's */
    public MatrixBridge(
            Core core,
            Features features,
            Database database,
            ApprovalMode approvalMode,
            MatrixSettings settings,
            MatrixClient client,
            Scheduler scheduler) {
        this.client = client;
        Actions actions = core.actions();
        AwayRuns away = features.away();
        Conversations conversations = actions.conversations();
        outbox = new Outbox(database, scheduler);
        inbox = new Inbox(database, scheduler, settings.allowed());
        typing = new TypingIndicator(database, conversations, client, scheduler);
        RoomMessenger messenger = new RoomMessenger(
                database, outbox, typing, settings.language(), settings.maxChunk(), settings.allowed());

        EchoGuard echoes = new EchoGuard(scheduler);
        UnanswerablePrompts unanswerable =
                new UnanswerablePrompts(conversations, actions.turns(), actions.stopping(), messenger, outbox);
        muted = new MutedRooms(database, outbox, client, scheduler, unanswerable::declineWaiting);
        SendBudget budget = new SendBudget(settings.rateLimit(), scheduler, typing::rooms);
        RequestAudience audience = new RequestAudience(client, settings.allowed(), settings.reactionApprovals());
        int maxFileBytes = actions.attaching().limits().maxBytes();
        OutgoingFiles outgoingFiles = new OutgoingFiles(actions.folders(), messenger, maxFileBytes);
        FileUploader uploader = new FileUploader(actions.folders(), client, maxFileBytes);
        sender = new OutboxSender(
                outbox,
                muted,
                client,
                scheduler,
                budget,
                audience,
                uploader,
                new RoomSendListener(messenger, echoes, outgoingFiles));

        RoomTransport transport = new RoomTransport(
                approvalMode,
                scheduler,
                messenger,
                new ProgressReporter(messenger, scheduler),
                typing,
                outgoingFiles,
                new RoomInstructions(client),
                new RoomReaders(client, settings.allowed()),
                actions.turns(),
                muted::contains);
        RequestDestinations destinations = new RequestDestinations(settings.adminRoom());
        core.attach(Conversation.Kind.ROOM, transport);
        core.listen(new RequestPosts(messenger, destinations, actions.turns(), actions.deciding()));
        away.listen(transport);

        MatrixRoomStore records = new MatrixRoomStore(database);
        AddressFilter addressFilter = new AddressFilter(
                conversations, client, records, settings.account().user(), messenger);
        DecisionHandler approvals = new DecisionHandler(
                actions.deciding(), conversations, outbox, messenger, destinations, settings.reactionApprovals());
        waitingFiles = new WaitingFiles(database, scheduler);
        fileTimer = new FileTimer(database, waitingFiles, inbox, client, scheduler, settings.attachmentWait());
        FileFetcher fetcher = new FileFetcher(client, actions.attaching(), scheduler, settings.language());
        PromptComposer composer =
                new PromptComposer(actions.turns(), client, messenger, waitingFiles, fileTimer, fetcher);
        refused = new RefusedPrompts(database, scheduler);
        PromptHandler prompts = new PromptHandler(
                conversations,
                actions.prompting(),
                actions.stopping(),
                new PromptIntake(actions.prompting(), actions.deciding(), actions.turns(), refused, messenger),
                actions.turns(),
                settings,
                composer,
                waitingFiles,
                messenger,
                inbox);
        List<Command> commands = commands(actions, away, composer, messenger, scheduler);
        commands.addAll(approvals.commands());
        commands.addAll(prompts.commands());
        commands.add(outgoingFiles.command());
        commands.add(addressFilter.command());
        commands.addAll(new ScheduleCommands(features.routines(), messenger).commands());
        commands.add(new UsageCommand(actions.accounting(), messenger).command());
        TurtleControl turtles = features.turtles();
        commands.addAll(
                turtles == null
                        ? TurtleCommands.switchedOff()
                        : new TurtleCommands(turtles.holding(), messenger).commands());
        MessageRouter router = new MessageRouter(
                conversations,
                settings,
                client,
                messenger,
                echoes,
                addressFilter,
                new CommandTable(messenger, commands),
                approvals,
                prompts,
                composer,
                muted,
                unanswerable,
                new LateMentions(inbox, client),
                new VoiceNotes(
                        Optional.ofNullable(settings.transcription())
                                .map(Transcriber::new)
                                .orElse(null),
                        client,
                        messenger,
                        scheduler));
        RoomLifecycle lifecycle = new RoomLifecycle(
                database, conversations, actions.stopping(), features.routines(), client, records, settings.allowed());
        worker = new InboxWorker(
                inbox,
                client,
                scheduler,
                new RoomEventHandler(
                        settings,
                        messenger,
                        outbox,
                        lifecycle,
                        router,
                        prompts,
                        approvals,
                        muted,
                        unanswerable,
                        echoes));
    }

    /** In the order of {@code !help}. */
    private static List<Command> commands(
            Actions actions, AwayRuns away, CommandFiles files, RoomMessenger messenger, Scheduler clock) {
        AwayCommand awayCommand = new AwayCommand(away, files, clock, messenger);
        List<Command> commands = new ArrayList<>(
                new StopCommands(actions.stopping(), actions.turns(), away, files, messenger).commands());
        commands.add(new StatusCommand(
                        actions.conversations(),
                        actions.turns(),
                        actions.deciding(),
                        actions.choosing(),
                        actions.projects(),
                        actions.routing(),
                        actions.status(),
                        awayCommand,
                        messenger,
                        clock)
                .command());
        commands.addAll(new ChoiceCommands(actions.choosing(), actions.projects(), messenger).commands());
        commands.add(new BackendCommand(actions.routing(), messenger).command());
        commands.addAll(new SessionCommands(actions.sessions(), actions.resuming(), clock, messenger).commands());
        commands.addAll(new ReviewCommands(actions.reviewing(), actions.prompting(), messenger).commands());
        commands.addAll(new BranchCommands(actions.branching(), messenger).commands());
        commands.addAll(new ChangeCommands(actions.undoing(), messenger).commands());
        commands.addAll(new TaskCommands(actions.prompting(), actions.choosing(), messenger).commands());
        commands.add(awayCommand.command());
        return commands;
    }

    public void start() {
        fileTimer.start(worker::start);
        client.start(worker);
        worker.start();
        sender.start();
        typing.start();
        waitingFiles.enforceRetention();
        inbox.enforceRetention();
        outbox.enforceRetention();
        refused.enforceRetention();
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
