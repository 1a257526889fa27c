package ocbridge.matrix.command;

import java.util.ArrayList;
import java.util.List;
import ocbridge.common.action.Choosing;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.Deciding;
import ocbridge.common.action.Projects;
import ocbridge.common.action.Routing;
import ocbridge.common.action.StatusQueries;
import ocbridge.common.action.TurnQueries;
import ocbridge.common.agent.Session;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.phrase.Phrase;
import ocbridge.common.phrase.Sentence;
import ocbridge.common.text.Texts;
import ocbridge.common.turn.Turn;
import ocbridge.matrix.messenger.RoomMessenger;
import org.jspecify.annotations.Nullable;

/** {@code !status}. It answers while the agent is down. */
public record StatusCommand(
        Conversations conversations,
        TurnQueries turns,
        Deciding deciding,
        Choosing choosing,
        Projects projects,
        Routing routing,
        StatusQueries extras,
        AwayCommand away,
        RoomMessenger messenger,
        Scheduler clock) {
    public Command command() {
        return new Command("status", "", Phrase.HELP_STATUS, call -> {
            List<Sentence> work = extras.of(call.conversation());
            call.commit(() -> status(call, work));
        });
    }

    private void status(Invocation call, List<Sentence> work) {
        // Read again, since a turn may have ended after the message was routed.
        Conversation conversation = conversations.get(call.conversation().id());
        List<Turn> unfinished = turns.unfinished(conversation.id());
        Session session = conversation.session();
        List<String> lines = new ArrayList<>();
        lines.add(
                unfinished.isEmpty()
                        ? messenger.words(Phrase.STATUS_IDLE)
                        : messenger.words(
                                Phrase.STATUS_RUNNING,
                                Texts.duration(clock.since(unfinished.get(0).startedAt()))));
        lines.add(messenger.words(
                Phrase.DETAILS,
                orDefault(choosing.currentModel(conversation)),
                orDefault(conversation.choices().agent()),
                orDefault(projects.directory(conversation)),
                Math.max(0, unfinished.size() - 1),
                deciding.open(conversation.id()).size(),
                conversation.cost()));
        work.forEach(line -> lines.add(line.in(messenger.language())));
        if (routing.names().items().size() > 1) {
            routing.current(conversation).ifPresent(name -> lines.add(messenger.words(Phrase.STATUS_BACKEND, name)));
        }
        lines.add(
                session == null
                        ? messenger.words(Phrase.STATUS_NO_SESSION)
                        : messenger.words(Phrase.STATUS_SESSION, session.id().value()));
        away.status(conversation.id()).ifPresent(lines::add);
        messenger.say(call.place(), String.join("\n", lines));
    }

    private String orDefault(@Nullable Object choice) {
        return choice == null ? messenger.words(Phrase.DEFAULT) : choice.toString();
    }
}
