package ocbridge.console.live;

import io.javalin.http.Context;
import jakarta.servlet.ServletOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import ocbridge.common.agent.SessionId;
import ocbridge.common.concurrent.PooledScheduler;
import ocbridge.console.Parameters;
import ocbridge.console.access.AccessGuard;
import ocbridge.console.access.Login;

/** The streams of all open pages. They share a few threads, and use none while nothing changes. */
public final class LivePages implements AutoCloseable {
    private static final int THREADS = 4;
    private static final int MAX_STREAMS = 64;
    /** A browser opens six connections to a host, for all its tabs, and its other calls need some. */
    private static final int MAX_STREAMS_PER_LOGIN = 4;

    private record Open(Login login, PageStream stream) {}

    private final PooledScheduler scheduler = new PooledScheduler("console-pages", THREADS);
    /** Oldest first. */
    private final List<Open> open = new CopyOnWriteArrayList<>();

    private final AccessGuard guard;

    public LivePages(AccessGuard guard) {
        this.guard = guard;
    }

    /** Answers the call with a stream. Check its parameters first, while a refusal can still be its response. */
    public void stream(Context context, LivePage page) throws IOException {
        Login login = AccessGuard.login(context);
        LivePage guarded = new GuardedPage(page, guard.accessOf(context), scheduler::now);
        String shownVersion = Parameters.query(context, "version");
        // nginx would hold events back to fill its buffer, and so would whatever compresses them.
        context.contentType("text/event-stream; charset=utf-8")
                .header("X-Accel-Buffering", "no")
                .header("Cache-Control", "no-store, no-transform");
        ServletOutputStream output = context.res().getOutputStream();
        context.future(() -> {
            EventWriter writer = new EventWriter(output);
            output.setWriteListener(writer);
            return run(new Open(login, new PageStream(guarded, shownVersion, writer, scheduler)), writer.ended());
        });
    }

    private synchronized CompletableFuture<Boolean> run(Open added, CompletableFuture<Boolean> ended) {
        List<Open> own = of(added.login());
        if (own.size() >= MAX_STREAMS_PER_LOGIN) {
            own.get(0).stream().displace();
        } else if (open.size() >= MAX_STREAMS) {
            open.stream().findFirst().ifPresent(oldest -> oldest.stream().displace());
        }
        open.add(added);
        added.stream().start();
        return ended.whenComplete((done, failure) -> open.remove(added));
    }

    private List<Open> of(Login login) {
        return open.stream().filter(one -> one.login().equals(login)).toList();
    }

    /** Anything may have changed. */
    public void wakeAll() {
        open.forEach(one -> one.stream().wake());
    }

    public void wake(SessionId session) {
        open.stream()
                .map(Open::stream)
                .filter(stream -> stream.page().shows(session))
                .forEach(PageStream::wake);
    }

    public void signedOut(Login login) {
        of(login).forEach(one -> one.stream().end());
    }

    @Override
    public void close() {
        open.forEach(one -> one.stream().end());
        scheduler.close();
    }
}
