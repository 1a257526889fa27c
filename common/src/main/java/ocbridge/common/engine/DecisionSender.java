package ocbridge.common.engine;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.AgentRequests.CallState;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Session;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.request.Delivery;
import ocbridge.common.request.Request;
import ocbridge.common.request.RequestLifecycle;
import ocbridge.common.request.RequestStore;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Turn;
import ocbridge.common.turn.TurnStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries stored decisions to OpenCode, and closes each request with what OpenCode shows to have become of it. */
record DecisionSender(
        RequestStore store, RequestLifecycle requests, TurnStore turns, DecisionRetries retries, Agent agent) {
    private static final Logger LOG = LoggerFactory.getLogger(DecisionSender.class);

    /** OpenCode applies a denial to all of a session's requests, so it is sent last, once they are all decided. */
    void send(AgentRequests api, List<Request> listed) {
        Set<Session> stillAsking = listed.stream()
                .filter(Request::isOpen)
                .map(Request::session)
                .collect(Collectors.toCollection(HashSet::new));
        for (Request request : listed) {
            if (request.isApproved() && !attemptBounded(request, () -> approve(api, request))) {
                stillAsking.add(request.session());
            }
        }
        for (Request request : listed) {
            if (!request.isOpen() && !request.isApproved() && !stillAsking.contains(request.session())) {
                attemptBounded(
                        request,
                        () -> deliver(
                                request,
                                () -> api.deny(
                                        request.session(), request.remoteId(), request.ask(), request.reason())));
            }
        }
    }

    private boolean attemptBounded(Request request, Runnable delivery) {
        boolean succeeded = attempt(request.remoteId(), delivery);
        if (retries.exhaustedBy(request)) {
            LOG.warn("Giving up on the decision for request {}", Texts.oneLine(request.remoteId(), 40));
            attempt(request.remoteId(), () -> retries.giveUp(request, blocksTurn(request)));
        }
        return succeeded;
    }

    /** v1 goes on listing an ended turn's request, which must not stop a later turn. */
    private boolean blocksTurn(Request request) {
        return request.resolution() == Request.Resolution.UNWANTED
                ? callState(request) != CallState.FAILED
                : request.resolution() != Request.Resolution.CANCELLED;
    }

    private void approve(AgentRequests api, Request request) {
        // v1 goes on listing an aborted call's request, and accepts an approval that runs nothing.
        if (callState(request) == CallState.FAILED || isBeingStopped(request)) {
            requests.withdraw(request.id());
            return;
        }
        deliver(
                request,
                () -> request.ask() instanceof Ask.Questions questions
                        ? api.answer(request.session(), request.remoteId(), questions, request.answers())
                        : api.allow(request.session(), request.remoteId()));
    }

    private boolean isBeingStopped(Request request) {
        return turns.unfinished(request.conversation()).stream()
                .anyMatch(turn -> turn.state() == Turn.State.SUBMITTED && turn.stopRequested());
    }

    private void deliver(Request request, BooleanSupplier reply) {
        if (!store.setAttempted(request, true)) {
            return;
        }
        if (reply.getAsBoolean()) {
            requests.close(request, Delivery.TAKEN);
        } else {
            // Something else ended the request after it was listed. The next poll finds it missing.
            store.setAttempted(request, request.attempted());
        }
    }

    /**
     * For a request that OpenCode no longer lists. A restart and an interrupt drop requests too, so only its tool call
     * tells whether it was answered. A call that runs has taken the approval that we sent. Any other request
     * stays unclosed until its call ends.
     */
    void closeMissing(Request request) {
        if (request.resolution() == Request.Resolution.CANCELLED) {
            requests.close(request, Delivery.MISSED);
            return;
        }
        CallState state = callState(request);
        if (state == CallState.RUNNING) {
            Session session = request.session();
            if (agent.activeSessions(Set.of(session.directory())).contains(session.id())) {
                if (request.attempted() && request.isApproved()) {
                    requests.close(request, Delivery.TAKEN);
                }
                return;
            }
            // It may have ended just now. If not, OpenCode died, and it will read as running for ever.
            state = callState(request);
        }
        requests.close(request, deliveryShown(request, state));
    }

    private static Delivery deliveryShown(Request request, CallState state) {
        if (request.attempted()) {
            return request.isApproved() && state == CallState.COMPLETED ? Delivery.TAKEN : Delivery.UNCONFIRMED;
        }
        // A call that we meant to deny may have been refused along with another of ours.
        boolean refusedByOthers = state == CallState.REFUSED && !request.isDenied();
        return state == CallState.COMPLETED || refusedByOthers ? Delivery.ANSWERED_ELSEWHERE : Delivery.MISSED;
    }

    private CallState callState(Request request) {
        AgentRequests.CallId call = request.call();
        try {
            return call == null ? CallState.UNKNOWN : agent.requests().stateOf(request.session(), call);
        } catch (BridgeException e) {
            if (e.is(Failure.Kind.SESSION_GONE)
                    || e.is(Failure.Kind.FOLDER_GONE)
                    || e.is(Failure.Kind.UPSTREAM_REFUSED)) {
                return CallState.UNKNOWN;
            }
            throw e;
        }
    }

    /** A failure with one request must not hold up the others. The next poll tries it again. */
    static boolean attempt(String id, Runnable work) {
        try {
            work.run();
            return true;
        } catch (BridgeException e) {
            LOG.warn("Request {} waits for the next poll: {}", Texts.oneLine(id, 40), e.getMessage());
            return false;
        }
    }
}
