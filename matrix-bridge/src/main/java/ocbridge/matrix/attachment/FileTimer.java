package ocbridge.matrix.attachment;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.matrix.client.MatrixClient;
import ocbridge.matrix.client.MatrixStatus;
import ocbridge.matrix.client.RoomEvent;
import ocbridge.matrix.inbox.Inbox;
import ocbridge.matrix.messenger.Place;

/** Ends the wait of files that no text has followed. Their last message goes through the inbox again, as a prompt. */
public final class FileTimer {
    private static final Duration PERIOD = Duration.ofMillis(500);

    private final Database database;
    private final WaitingFiles files;
    private final Inbox inbox;
    private final MatrixClient client;
    private final Scheduler scheduler;
    private final Duration wait;
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private volatile Runnable onRelease = () -> {};

    public FileTimer(
            Database database,
            WaitingFiles files,
            Inbox inbox,
            MatrixClient client,
            Scheduler scheduler,
            Duration wait) {
        this.database = database;
        this.files = files;
        this.inbox = inbox;
        this.client = client;
        this.scheduler = scheduler;
        this.wait = wait;
    }

    /** The wait begins again, since the text may have been posted while the daemon was down. */
    public void start(Runnable wakeInbox) {
        onRelease = wakeInbox;
        files.postponeAll(scheduler.now().plus(wait));
        lookSoon();
    }

    /** Joins the caller's transaction. */
    public void begin(RoomEvent event, Place place) {
        files.setDue(event, place, scheduler.now().plus(wait));
        database.afterCommit(this::lookSoon);
    }

    private void lookSoon() {
        if (scheduled.compareAndSet(false, true)) {
            scheduler.after(PERIOD, this::look);
        }
    }

    private void look() {
        scheduled.set(false);
        boolean anyLeft = true;
        try {
            if (client.status().state() == MatrixStatus.State.SYNCING) {
                database.atomically(() -> files.due().forEach(this::release));
            }
            anyLeft = files.anyWillBeDue();
        } finally {
            if (anyLeft) {
                lookSoon();
            }
        }
    }

    /** An event that is still to be handled may be the text. */
    private void release(RoomEvent last) {
        if (inbox.reopenIfIdle(last)) {
            files.release(last);
            database.afterCommit(onRelease);
        }
    }
}
