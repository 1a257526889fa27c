package ocbridge.matrix.command;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import ocbridge.common.Core;
import ocbridge.common.control.Menu;
import ocbridge.common.control.Projects;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.SessionId;
import ocbridge.common.text.Texts;
import ocbridge.matrix.voice.Voice;

/** {@code !sessions} and {@code !use}. */
final class SessionCommands {
    private static final int MAX_TITLE = 50;

    private final Core core;
    private final Voice voice;

    /** Sessions are ordered by their last use, so a number means something only in the list that was shown. */
    private final Map<ConversationId, List<SessionId>> shown = new ConcurrentHashMap<>();

    SessionCommands(Core core, Voice voice) {
        this.core = core;
        this.voice = voice;
    }

    List<Command> commands() {
        return List.of(
                new Command("sessions", "", CommandPhrase.HELP_SESSIONS, this::sessions),
                new Command("use", "n", CommandPhrase.HELP_USE, this::use));
    }

    private Runnable sessions(Invocation call) {
        return list(
                call, menu(core.projects().sessions(call.conversation().id())).matching(call.arguments()));
    }

    private Runnable use(Invocation call) {
        String typed = call.arguments().strip();
        List<Projects.Resumable> all =
                core.projects().sessions(call.conversation().id());
        if (typed.matches("\\d{1,3}")) {
            List<SessionId> numbered = new Menu<>(
                            shown.getOrDefault(call.conversation().id(), List.of()), SessionId::value)
                    .matching(typed);
            if (numbered.isEmpty()) {
                return () -> voice.say(call.place(), CommandPhrase.LIST_FIRST);
            }
            return withId(all, numbered.get(0).value())
                    .map(found -> resume(call, found))
                    .orElse(() -> voice.say(call.place(), CommandPhrase.TAKEN));
        }
        List<Projects.Resumable> found =
                withId(all, typed).map(List::of).orElseGet(() -> menu(all).matching(typed));
        if (typed.isEmpty() || found.size() > 1) {
            return list(call, found);
        }
        return found.isEmpty()
                ? () -> voice.say(call.place(), CommandPhrase.UNKNOWN, Texts.oneLine(typed, MAX_TITLE), "sessions")
                : resume(call, found.get(0));
    }

    private Runnable resume(Invocation call, Projects.Resumable chosen) {
        core.turnStore().requireIdle(call.conversation().id());
        Session session = chosen.session();
        boolean atWork =
                core.openCode().activeSessions(Set.of(session.directory())).contains(session.id());
        return () -> {
            boolean resumed =
                    !atWork && core.projects().resume(call.conversation().id(), chosen);
            voice.say(call.place(), resumed ? CommandPhrase.RESUMED : CommandPhrase.TAKEN, title(chosen));
        };
    }

    private Runnable list(Invocation call, List<Projects.Resumable> sessions) {
        Session current = call.conversation().session();
        return () -> {
            shown.put(
                    call.conversation().id(),
                    sessions.stream()
                            .limit(Picker.MAX_LINES)
                            .map(listed -> listed.session().id())
                            .toList());
            new Picker<>(
                            voice,
                            call.place(),
                            "use",
                            menu(sessions),
                            listed -> listed.session().equals(current))
                    .list(sessions, this::line);
        };
    }

    private String line(Projects.Resumable session) {
        return voice.words(
                CommandPhrase.SESSION_LINE,
                title(session),
                session.project().folder().replaceFirst(".*/", ""),
                Texts.duration(core.scheduler().since(session.listed().updated())));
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
