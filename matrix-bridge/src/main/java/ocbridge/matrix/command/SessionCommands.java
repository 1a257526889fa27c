package ocbridge.matrix.command;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.action.Menu;
import ocbridge.common.action.Resuming;
import ocbridge.common.action.SessionSearch;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Texts;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !sessions}, {@code !use} and {@code !rename}. */
public final class SessionCommands {
    private static final int MAX_TITLE = 90;

    private final SessionSearch search;
    private final Resuming resuming;
    private final Scheduler scheduler;
    private final RoomMessenger messenger;

    /** Sessions are ordered by their last use, so a number means something only in the list that was shown. */
    private final Map<ConversationId, List<SessionId>> shown = new ConcurrentHashMap<>();

    public SessionCommands(SessionSearch search, Resuming resuming, Scheduler scheduler, RoomMessenger messenger) {
        this.search = search;
        this.resuming = resuming;
        this.scheduler = scheduler;
        this.messenger = messenger;
    }

    public List<Command> commands() {
        return List.of(
                new Command("sessions", "[words]", Phrase.HELP_SESSIONS, this::sessions),
                new Command("use", "n", Phrase.HELP_USE, this::use),
                new Command("rename", "title", Phrase.HELP_RENAME, this::rename));
    }

    private void sessions(Invocation call) {
        list(
                call,
                search.matching(
                        call.conversation(),
                        search.all(call.sender(), call.conversation()),
                        Punctuation.unquoted(call.arguments())));
    }

    private void use(Invocation call) {
        String typed = Punctuation.unquoted(call.arguments().strip());
        List<SessionSearch.Found> all = search.all(call.sender(), call.conversation());
        if (typed.matches("\\d{1,3}")) {
            List<SessionId> numbered = new Menu<>(
                            shown.getOrDefault(call.conversation().id(), List.of()), SessionId::value)
                    .matching(typed);
            if (numbered.isEmpty()) {
                call.reply(
                        shown.containsKey(call.conversation().id()) ? Phrase.UNKNOWN : Phrase.LIST_FIRST,
                        typed,
                        "sessions");
            } else {
                resume(call, withId(all, numbered.get(0).value()).orElseThrow(() -> new Declined(Phrase.TAKEN)));
            }
            return;
        }
        List<SessionSearch.Found> found = withId(all, typed)
                .map(List::of)
                .or(() -> Optional.of(menu(all).matching(typed)).filter(named -> !named.isEmpty()))
                .orElseGet(() -> search.matching(call.conversation(), all, typed));
        if (typed.isEmpty() || found.size() != 1) {
            list(call, found);
        } else {
            resume(call, found.get(0));
        }
    }

    private void resume(Invocation call, SessionSearch.Found chosen) {
        Resuming.Plan plan = resuming.plan(call.conversation(), chosen);
        call.commit(() ->
                resuming.resume(call.sender(), call.conversation(), plan, news -> messenger.say(call.place(), news)));
    }

    private void rename(Invocation call) {
        call.reply(
                List.of(resuming.rename(call.sender(), call.conversation(), Punctuation.unquoted(call.arguments()))));
    }

    private void list(Invocation call, List<SessionSearch.Found> sessions) {
        if (sessions.isEmpty() && !call.arguments().isBlank()) {
            call.reply(Phrase.UNKNOWN, Texts.oneLine(call.arguments(), MAX_TITLE), "sessions");
            return;
        }
        Session current = call.conversation().session();
        shown.put(
                call.conversation().id(),
                sessions.stream()
                        .limit(Picker.MAX_LINES)
                        .map(listed -> listed.session().id())
                        .toList());
        new Picker<>(call, "use", menu(sessions), listed -> listed.session().equals(current))
                .list(sessions, this::line);
    }

    private String line(SessionSearch.Found session) {
        return messenger.words(
                Phrase.SESSION_LINE,
                Texts.oneLine(session.listed().title(), MAX_TITLE),
                session.place(),
                Texts.duration(scheduler.since(session.listed().updated())));
    }

    private static Optional<SessionSearch.Found> withId(List<SessionSearch.Found> sessions, String id) {
        return sessions.stream()
                .filter(listed -> listed.session().id().value().equals(id))
                .findFirst();
    }

    private static Menu<SessionSearch.Found> menu(List<SessionSearch.Found> sessions) {
        return new Menu<>(sessions, session -> session.listed().title());
    }
}
