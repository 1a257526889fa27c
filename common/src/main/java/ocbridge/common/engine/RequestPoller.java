package ocbridge.common.engine;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.concurrent.KeyedExecutor;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestLifecycle;
import ocbridge.common.request.RequestStore;
import ocbridge.common.storage.Database;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the stored requests and one backend's in step: opens new ones, times them out, and closes those that are no longer listed. */
public final class RequestPoller {
    /** A conversation's session that may ask, and whether the latest poll saw it at work. */
    public record Watched(ConversationId conversation, Session session, boolean active) {}

    private static final Logger LOG = LoggerFactory.getLogger(RequestPoller.class);
    private static final int MAX_DEPTH = 10;

    private final DecisionSender sender;
    private final Duration timeout;
    private final Instant startedAt;
    private final KeyedExecutor<String> directories;
    private final Set<String> unreadable = ConcurrentHashMap.newKeySet();

    private final RequestStore store;
    private final RequestLifecycle requests;
    private final TurnRouter router;
    private final Transports transports;
    private final Backend backend;
    private final Scheduler scheduler;

    public RequestPoller(
            RequestStore store,
            RequestLifecycle requests,
            TurnRouter router,
            Backend backend,
            Database database,
            TurnStore turns,
            TurnLifecycle lifecycle,
            Transports transports,
            Duration timeout) {
        this.transports = transports;
        this.store = store;
        this.requests = requests;
        this.router = router;
        this.backend = backend;
        scheduler = backend.scheduler();
        this.timeout = timeout;
        DecisionRetries retries = new DecisionRetries(database, store, requests, turns, lifecycle, scheduler);
        sender = new DecisionSender(store, requests, turns, retries, backend.agent());
        startedAt = scheduler.now();
        directories = new KeyedExecutor<>(scheduler);
    }

    /** Asks the agent once for each directory in which something may be waiting. */
    public void poll(List<Watched> watched) {
        Map<SessionId, Watched> bySession = new HashMap<>();
        watched.forEach(one -> bySession.put(one.session().id(), one));
        Stream.concat(
                        watched.stream().filter(Watched::active).map(Watched::session),
                        store.unclosed().stream()
                                .filter(request -> router.ownsRequest(backend, request))
                                .map(Request::session))
                .map(Session::directory)
                .distinct()
                .forEach(directory -> directories.run(directory, () -> tryPoll(directory, bySession)));
    }

    private void tryPoll(String directory, Map<SessionId, Watched> watched) {
        try {
            pollDirectory(directory, watched);
            unreadable.remove(directory);
        } catch (BridgeException e) {
            if (unreadable.add(directory)) {
                LOG.warn("The requests in {} wait until they can be read: {}", directory, e.getMessage());
            }
        }
    }

    private void pollDirectory(String directory, Map<SessionId, Watched> watched) {
        AgentRequests api = new JoinedRequests(backend.agent().requests(), transports.extensions());
        List<AgentRequests.Listed> listed = list(api, directory, watched.values());
        Set<String> listedIds = listed.stream().map(AgentRequests.Listed::id).collect(Collectors.toSet());
        for (Request request : unclosed(directory)) {
            if (request.isOpen() && !listedIds.contains(request.remoteId())) {
                requests.resolve(request, Request.Resolution.MISSING, "", null);
            } else if (request.isOpen() && hasTimedOut(request)) {
                requests.resolve(request, Request.Resolution.TIMED_OUT, "", null);
            }
        }
        // Before new ones are stored, since closing an "always" grants what may cover them.
        for (Request request : unclosed(directory)) {
            if (!listedIds.contains(request.remoteId())) {
                DecisionSender.attempt(request.remoteId(), () -> sender.closeMissing(request));
            }
        }
        for (AgentRequests.Listed one : listed) {
            if (!store.isKnown(one.id())) {
                DecisionSender.attempt(one.id(), () -> storeNew(api, one, directory, watched));
            }
        }
        sender.send(
                api,
                unclosed(directory).stream()
                        .filter(request -> listedIds.contains(request.remoteId()))
                        .toList());
    }

    /** A folder that was deleted holds no requests. While a session works there, a refusal proves nothing. */
    private static List<AgentRequests.Listed> list(AgentRequests api, String directory, Collection<Watched> watched) {
        try {
            return api.list(directory);
        } catch (BridgeException e) {
            boolean inUse = watched.stream()
                    .anyMatch(one -> one.active() && one.session().directory().equals(directory));
            if ((e.is(Failure.Kind.FOLDER_GONE) || e.is(Failure.Kind.UPSTREAM_REFUSED)) && !inUse) {
                return List.of();
            }
            throw e;
        }
    }

    /** The timeout starts again at start-up, so that an answer sent while the daemon was down is read first. */
    private boolean hasTimedOut(Request request) {
        return scheduler.hasPassed(timeout, Collections.max(List.of(request.createdAt(), startedAt)));
    }

    private void storeNew(
            AgentRequests api, AgentRequests.Listed listed, String directory, Map<SessionId, Watched> watched) {
        Stream.iterate(Optional.of(listed.session()), Optional::isPresent, session -> session.flatMap(api::parentOf))
                .limit(MAX_DEPTH)
                .flatMap(session -> session.map(watched::get).stream())
                .findFirst()
                .ifPresent(root -> {
                    Optional<Ask> ask = listed.ask().get();
                    requests.add(
                            root.conversation(),
                            listed,
                            new Session(root.session().id(), directory, backend.name()),
                            ask.orElse(blank(listed)),
                            ask.isEmpty());
                });
    }

    private static Ask blank(AgentRequests.Listed listed) {
        return listed.isQuestion()
                ? new Ask.Questions(List.of())
                : new Ask.Permission("", "", List.of(), List.of(), null);
    }

    private List<Request> unclosed(String directory) {
        return store.unclosed().stream()
                .filter(request -> request.session().backend().equals(backend.name()))
                .filter(request -> request.session().directory().equals(directory))
                .toList();
    }
}
