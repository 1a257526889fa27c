package ocbridge.common.action;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Agent;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.BackgroundTurns;
import ocbridge.common.agent.MessageId;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionHistory;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.agent.Transcript;
import ocbridge.common.agent.Unprompted;
import ocbridge.common.branch.Branch;
import ocbridge.common.conversation.BackgroundJobStore;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.conversation.ConversationStore;
import ocbridge.common.conversation.SessionNoteStore;
import ocbridge.common.engine.Engines;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.storage.Database;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Transports;
import ocbridge.common.turn.TurnLifecycle;
import ocbridge.common.turn.TurnStore;
import org.jspecify.annotations.Nullable;

/** Takes a session up, even in mid-turn, and renames it. */
public record Resuming(
        Database database,
        ConversationStore conversations,
        SessionNoteStore notes,
        BackgroundJobStore jobs,
        TurnStore turns,
        TurnLifecycle lifecycle,
        Transports transports,
        Engines engines,
        Backends backends,
        SessionSearch search) {
    private static final int MAX_TITLE = 100;
    private static final int MAX_RECAP = 300;
    private static final int MESSAGES_READ = 20;

    /**
     * @param running the prompt that it is at work on
     * @param readUpTo its latest turn's last message, if that has ended
     */
    public record Plan(
            SessionSearch.Found chosen,
            @Nullable Unprompted running,
            @Nullable MessageId readUpTo,
            List<Sentence> recap) {}

    /** Calls the agent, and changes nothing. */
    public Plan plan(Conversation conversation, SessionSearch.Found chosen) {
        if (!conversation.kind().isChat()) {
            throw new BridgeException(Failure.Kind.UNSUPPORTED);
        }
        turns.requireIdle(conversation.id());
        Session session = chosen.session();
        Agent agent = backends.agentOf(session);
        Optional<Unprompted> latest =
                agent.ability(BackgroundTurns.class).flatMap(background -> background.latestPrompt(session));
        boolean isActive = latest.isPresent()
                && agent.activeSessions(Set.of(session.directory())).contains(session.id());
        MessageId readUpTo = isActive
                ? null
                : latest.map(prompt -> agent.read(session, prompt.mark()).lastMessage())
                        .orElse(null);
        return new Plan(
                chosen,
                isActive ? latest.get() : null,
                readUpTo,
                recap(agent.require(SessionHistory.class).transcript(session, MESSAGES_READ), isActive));
    }

    /**
     * Joins the caller's transaction.
     *
     * @param tell is given what to say, before anything that the session's running turn says
     */
    public void resume(Actor actor, Conversation conversation, Plan plan, Consumer<List<Sentence>> tell) {
        SessionSearch.Found chosen = plan.chosen();
        Session session = chosen.session();
        database.atomically(() -> {
            turns.requireIdle(conversation.id());
            if (!search.isFree(conversation, chosen)) {
                throw new Declined(Phrase.TAKEN);
            }
            if (!session.equals(conversations.get(conversation.id()).session())) {
                Branch branch = chosen.branch();
                conversations.chooseProject(conversation.id(), chosen.project().listed());
                bind(
                        conversation.id(),
                        session,
                        branch == null ? null : branch.folder().toString(),
                        chosen.listed().cost());
            }
            List<Sentence> news = Stream.concat(
                            Stream.of(Phrase.RESUMED.with(
                                    Texts.oneLine(chosen.listed().title(), MAX_TITLE))),
                            plan.recap().stream())
                    .toList();
            tell.accept(news);
            transports.informIfAdmin(actor, conversation, news);
            follow(conversation, plan);
        });
    }

    /** For a conversation whose session is about to be opened in OpenCode's terminal. */
    public void follow(Conversation conversation) {
        if (conversation.session() != null && conversation.kind().isChat()) {
            jobs.follow(conversation.id());
        }
    }

    private void follow(Conversation conversation, Plan plan) {
        jobs.follow(conversation.id());
        Unprompted running = plan.running();
        Optional.ofNullable(running == null ? plan.readUpTo() : running.mark())
                .ifPresent(mark -> jobs.setReadUpTo(conversation.id(), mark));
        if (running != null
                && lifecycle.adopt(
                        conversations.get(conversation.id()), plan.chosen().session(), running)) {
            database.afterCommit(engines::wake);
        }
    }

    /**
     * Lets a conversation go on from an away run that has ended. Joins the caller's transaction.
     * @param hasOwnWork whether its own branch, if it has one, holds work that is not merged
     * @return false if it is busy, or has such work. Its next command could then be meant for either
     */
    public boolean handOver(Conversation run, ConversationId to, boolean hasOwnWork) {
        return database.transaction(db -> {
            Conversation heir = conversations.get(to);
            Session session = run.session();
            boolean isElsewhere = hasOwnWork && !heir.branchFolder().equals(run.branchFolder());
            if (session == null
                    || isElsewhere
                    || !turns.unfinished(to).isEmpty()
                    || jobs.awaiting().contains(heir)) {
                return false;
            }
            boolean staysOnBackend = heir.backend().equals(run.backend());
            conversations.choose(
                    to,
                    staysOnBackend
                            ? new Choices(
                                    heir.choices().model(),
                                    heir.choices().agent(),
                                    run.choices().project(),
                                    session.backend())
                            : run.choices());
            bind(to, session, run.worktree(), run.cost());
            return true;
        });
    }

    private void bind(ConversationId id, Session session, @Nullable String worktree, double cost) {
        Optional<MessageId> mark = jobs.readUpTo(session.id());
        conversations.holding(session.id()).ifPresent(run -> conversations.release(run.id()));
        conversations.moveTo(id, worktree);
        conversations.resume(id, session, cost);
        mark.ifPresent(message -> jobs.setReadUpTo(id, message));
    }

    /** Calls the agent, and is safe to repeat. */
    public Sentence rename(Actor actor, Conversation conversation, String typed) {
        Right.SESSION.require(actor);
        String title = Texts.oneLine(typed, Integer.MAX_VALUE);
        Session session = conversation.session();
        if (title.isEmpty() || Texts.length(title) > MAX_TITLE) {
            throw new Declined(Phrase.RENAME_USAGE, MAX_TITLE);
        } else if (session == null) {
            throw new Declined(Phrase.STATUS_NO_SESSION);
        }
        backends.agentOf(session).require(SessionListing.class).rename(session, title);
        Sentence renamed = Phrase.RENAMED.with(title);
        database.atomically(() -> {
            notes.setTitle(session.id(), title);
            if (conversation.kind() == Conversation.Kind.CONSOLE) {
                conversations.relabel(conversation.id(), title);
            }
            transports.informIfAdmin(actor, conversation, List.of(renamed));
        });
        return renamed;
    }

    /** A running turn's prompt is posted when the turn is adopted. */
    private static List<Sentence> recap(Transcript transcript, boolean isActive) {
        if (isActive) {
            return List.of(Phrase.RECAP_RUNNING.with());
        }
        String prompt = "";
        String answer = "";
        for (Transcript.Entry entry : transcript.entries()) {
            if (entry instanceof Transcript.Prompt asked) {
                prompt = asked.text();
                answer = "";
            } else if (entry instanceof Transcript.Text text) {
                answer = text.markdown();
            }
        }
        return Stream.concat(quote(Phrase.RECAP_PROMPT, prompt), quote(Phrase.RECAP_ANSWER, answer))
                .toList();
    }

    private static Stream<Sentence> quote(Phrase phrase, String text) {
        return text.isBlank() ? Stream.empty() : Stream.of(phrase.with(Texts.oneLine(text, MAX_RECAP)));
    }
}
