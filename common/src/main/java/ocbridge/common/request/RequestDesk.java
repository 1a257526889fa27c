package ocbridge.common.request;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.Ask;
import ocbridge.common.opencode.OpenCode;
import ocbridge.common.opencode.RequestApi;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.schedule.Lanes;
import ocbridge.common.schedule.Scheduler;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.Retention;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the stored requests and OpenCode's in step: opens new ones, notices those that went, and delivers decisions. */
public final class RequestDesk {
    /** A conversation's session that may ask, and whether the latest poll saw it at work. */
    public record Watched(ConversationId conversation, Session session, boolean active) {}

    private static final Logger LOG = LoggerFactory.getLogger(RequestDesk.class);
    private static final int MAX_DEPTH = 10;
    private static final Set<Request.Resolution> YES = Set.of(
            Request.Resolution.ALLOWED,
            Request.Resolution.ALWAYS,
            Request.Resolution.GRANTED,
            Request.Resolution.ANSWERED);

    private final Requests requests;
    private final TurnStore turns;
    private final OpenCode openCode;
    private final Scheduler scheduler;
    private final Duration timeout;
    private final Instant startedAt;
    private final Lanes<String> directories;

    public RequestDesk(Requests requests, TurnStore turns, OpenCode openCode, Scheduler scheduler, Duration timeout) {
        this.requests = requests;
        this.turns = turns;
        this.openCode = openCode;
        this.scheduler = scheduler;
        this.timeout = timeout;
        startedAt = scheduler.now();
        directories = new Lanes<>(scheduler);
    }

    public void start(Database database, Runnable wakeWatcher) {
        requests.onDecision(wakeWatcher);
        Retention.ofHistory("request", "closed_at", "TRUE").enforce(database, scheduler);
    }

    /** Asks OpenCode once for each directory in which something may be waiting. */
    public void poll(List<Watched> watched) {
        Map<SessionId, Watched> bySession = new HashMap<>();
        watched.forEach(one -> bySession.put(one.session().id(), one));
        Stream.concat(
                        watched.stream().filter(Watched::active).map(Watched::session),
                        requests.unclosed().stream().map(Request::session))
                .map(Session::directory)
                .distinct()
                .forEach(directory -> directories.run(directory, () -> look(directory, bySession)));
    }

    private void look(String directory, Map<SessionId, Watched> watched) {
        RequestApi api = openCode.requests();
        List<Request> before = unclosed(directory);
        List<RequestApi.Listed> listed = list(api, directory, watched.values());
        Set<String> listedIds = listed.stream().map(RequestApi.Listed::id).collect(Collectors.toSet());
        for (Request request : before) {
            if (request.isOpen() && !listedIds.contains(request.remoteId())) {
                wentMissing(request, watched.get(request.root()));
            } else if (request.isOpen() && hasTimedOut(request)) {
                requests.resolve(request, Request.Resolution.TIMED_OUT, "");
            }
        }
        for (RequestApi.Listed one : listed) {
            if (!requests.isKnown(one.id())) {
                attempt(one.id(), () -> take(api, one, directory, watched));
            }
        }
        deliver(api, unclosed(directory));
    }

    /** A folder that was deleted holds no requests. While a session works there, a refusal proves nothing. */
    private static List<RequestApi.Listed> list(RequestApi api, String directory, Collection<Watched> watched) {
        try {
            return api.list(directory);
        } catch (BridgeException e) {
            boolean inUse = watched.stream()
                    .anyMatch(one -> one.active() && one.session().directory().equals(directory));
            if (e.is(Failure.Kind.UPSTREAM_REFUSED) && !inUse) {
                return List.of();
            }
            throw e;
        }
    }

    /** An answer that was sent while the daemon was down gets its chance. */
    private boolean hasTimedOut(Request request) {
        return scheduler.hasPassed(timeout, Collections.max(List.of(request.createdAt(), startedAt)));
    }

    /** A turn that is being stopped, or whose session has gone quiet, cancels its requests when it ends. */
    private void wentMissing(Request request, @Nullable Watched root) {
        Optional<Turn> running = turns.unfinished(request.conversation()).stream()
                .filter(turn -> turn.state() == Turn.State.SUBMITTED)
                .findFirst();
        if (running.isEmpty()
                || (root != null && root.active() && !running.get().stopRequested())) {
            requests.resolve(request, Request.Resolution.ELSEWHERE, "");
        }
    }

    private void take(RequestApi api, RequestApi.Listed listed, String directory, Map<SessionId, Watched> watched) {
        Stream.iterate(Optional.of(listed.session()), Optional::isPresent, session -> session.flatMap(api::parentOf))
                .limit(MAX_DEPTH)
                .flatMap(session -> session.map(watched::get).stream())
                .findFirst()
                .ifPresent(root -> {
                    Optional<Ask> ask = listed.ask().get();
                    Session session = new Session(listed.session(), directory);
                    requests.add(
                            root.conversation(),
                            listed.id(),
                            session,
                            root.session().id(),
                            ask.orElse(blank(listed)),
                            ask.isEmpty());
                });
    }

    private static Ask blank(RequestApi.Listed listed) {
        return listed.isQuestion() ? new Ask.Questions(List.of()) : new Ask.Permission("", "", List.of(), List.of());
    }

    /** A refusal takes a session's other requests down with it, so it goes last, once they are all decided. */
    private void deliver(RequestApi api, List<Request> unclosed) {
        Set<Session> stillAsking = unclosed.stream()
                .filter(Request::isOpen)
                .map(Request::session)
                .collect(Collectors.toCollection(HashSet::new));
        List<Request> decided =
                unclosed.stream().filter(request -> !request.isOpen()).toList();
        for (Request request : decided) {
            if (YES.contains(request.resolution()) && !attempt(request.remoteId(), () -> approve(api, request))) {
                stillAsking.add(request.session());
            }
        }
        for (Request request : decided) {
            if (request.resolution() == Request.Resolution.ELSEWHERE) {
                requests.close(request, false);
            } else if (!YES.contains(request.resolution()) && !stillAsking.contains(request.session())) {
                attempt(request.remoteId(), () -> {
                    api.deny(request.session(), request.remoteId(), request.ask(), request.reason());
                    requests.close(request, false);
                });
            }
        }
    }

    private void approve(RequestApi api, Request request) {
        boolean firstTry = requests.markAttempted(request);
        boolean taken = request.ask() instanceof Ask.Questions questions
                ? api.answer(request.session(), request.remoteId(), questions, request.answers())
                : api.allow(request.session(), request.remoteId());
        requests.close(request, !taken && firstTry && request.resolution() != Request.Resolution.GRANTED);
    }

    /** One request's trouble must not keep the others unseen. The next poll tries it again. */
    private static boolean attempt(String id, Runnable work) {
        try {
            work.run();
            return true;
        } catch (BridgeException e) {
            LOG.warn("Request {} waits for the next poll: {}", Texts.oneLine(id, 40), e.getMessage());
            return false;
        }
    }

    private List<Request> unclosed(String directory) {
        return requests.unclosed().stream()
                .filter(request -> request.session().directory().equals(directory))
                .toList();
    }
}
