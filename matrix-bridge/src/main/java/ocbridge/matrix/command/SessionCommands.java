package ocbridge.matrix.command;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.action.Menu;
import ocbridge.common.action.Projects;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.text.Texts;
import ocbridge.matrix.messenger.RoomMessenger;

/** {@code !sessions} and {@code !use}. */
public final class SessionCommands {
    private static final int MAX_TITLE = 50;

    private final Projects projects;
    private final Scheduler scheduler;
    private final RoomMessenger messenger;

    /** Sessions are ordered by their last use, so a number means something only in the list that was shown. */
    private final Map<ConversationId, List<SessionId>> shown = new ConcurrentHashMap<>();

    public SessionCommands(Projects projects, Scheduler scheduler, RoomMessenger messenger) {
        this.projects = projects;
        this.scheduler = scheduler;
        this.messenger = messenger;
    }

    public List<Command> commands() {
        return List.of(
                new Command("sessions", "", Phrase.HELP_SESSIONS, this::sessions),
                new Command("use", "n", Phrase.HELP_USE, this::use));
    }

    private void sessions(Invocation call) {
        list(call, menu(projects.sessions(call.conversation().id())).matching(call.arguments()));
    }

    private void use(Invocation call) {
        String typed = call.arguments().strip();
        List<Projects.Resumable> all = projects.sessions(call.conversation().id());
        if (typed.matches("\\d{1,3}")) {
            List<SessionId> numbered = new Menu<>(
                            shown.getOrDefault(call.conversation().id(), List.of()), SessionId::value)
                    .matching(typed);
            if (numbered.isEmpty()) {
                call.reply(Phrase.LIST_FIRST);
            } else {
                withId(all, numbered.get(0).value())
                        .ifPresentOrElse(found -> resume(call, found), () -> call.reply(Phrase.TAKEN));
            }
            return;
        }
        List<Projects.Resumable> found =
                withId(all, typed).map(List::of).orElseGet(() -> menu(all).matching(typed));
        if (typed.isEmpty() || found.size() > 1) {
            list(call, found);
        } else if (found.isEmpty()) {
            call.reply(Phrase.UNKNOWN, Texts.oneLine(typed, MAX_TITLE), "sessions");
        } else {
            resume(call, found.get(0));
        }
    }

    private void resume(Invocation call, Projects.Resumable chosen) {
        boolean inUse = projects.isInUse(call.conversation().id(), chosen);
        call.commit(() -> {
            boolean resumed = !inUse && projects.resume(call.conversation().id(), chosen);
            messenger.say(call.place(), resumed ? Phrase.RESUMED : Phrase.TAKEN, title(chosen));
        });
    }

    private void list(Invocation call, List<Projects.Resumable> sessions) {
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

    private String line(Projects.Resumable session) {
        return messenger.words(
                Phrase.SESSION_LINE,
                title(session),
                session.project().folder().replaceFirst(".*/", ""),
                Texts.duration(scheduler.since(session.listed().updated())));
    }

    private static String title(Projects.Resumable session) {
        return Texts.oneLine(session.listed().title(), MAX_TITLE);
    }

    private static Optional<Projects.Resumable> withId(List<Projects.Resumable> sessions, String id) {
        return sessions.stream()
                .filter(listed -> listed.session().id().value().equals(id))
                .findFirst();
    }

    private static Menu<Projects.Resumable> menu(List<Projects.Resumable> sessions) {
        return new Menu<>(sessions, session -> session.listed().title());
    }
}
