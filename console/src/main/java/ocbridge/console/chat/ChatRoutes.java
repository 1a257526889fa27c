package ocbridge.console.chat;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import ocbridge.common.Core;
import ocbridge.common.away.AwayRun;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.SessionTable;
import ocbridge.common.failure.Failure;
import ocbridge.common.opencode.Activity;
import ocbridge.common.opencode.Session;
import ocbridge.common.opencode.Transcript;
import ocbridge.common.request.Request;
import ocbridge.common.text.Language;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import ocbridge.console.page.Pages;
import org.jspecify.annotations.Nullable;

/** The conversation page. Each fetch gives the whole thread, so every tab converges on the same one. */
public final class ChatRoutes {
    private static final int FIRST_MESSAGES = 60;
    private static final int MOST_MESSAGES = 2000;

    /**
     * @param earlier how many messages to ask for next, or 0 if all are shown
     * @param waiting the prompts that OpenCode does not have yet
     * @param notices what went wrong, or how the last turn ended if it gave no answer
     */
    public record View(
            SessionTable.Entry row,
            int messages,
            int earlier,
            List<Transcript.Entry> entries,
            List<Activity.Step> plan,
            List<String> waiting,
            List<Request> requests,
            boolean takesGrants,
            List<String> notices,
            @Nullable String report) {
        public boolean isBusy() {
            return !row.state().equals("idle");
        }
    }

    private final Core core;
    private final Transcripts transcripts;

    public ChatRoutes(Core core) {
        this.core = core;
        transcripts = new Transcripts(core);
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/sessions/{id}", context -> Pages.render(context, "chat", view(context)));
        routes.get("/ui/sessions/{id}/thread", context -> Pages.render(context, "chatLive", view(context)));
        routes.post("/ui/sessions", context -> {
            Conversation made = core.conversations()
                    .open(Conversation.Kind.CONSOLE, UUID.randomUUID().toString(), "");
            core.conversations().relabel(made.id(), Composer.UNNAMED);
            context.status(201).header("Location", "/sessions/" + made.id());
        });
    }

    private View view(Context context) {
        Conversation conversation = Parameters.conversation(context, core);
        SessionTable.Details details =
                new SessionTable(core.database()).details(conversation.id()).orElseThrow(Parameters::noSuchRow);
        SessionTable.Entry row = details.conversation();
        int messages = Math.min(MOST_MESSAGES, Parameters.number(context, "messages", FIRST_MESSAGES));
        List<String> notices = new ArrayList<>();
        Transcript transcript = Transcript.EMPTY;
        String streamed = "";
        Session session = conversation.session();
        if (session != null) {
            Transcripts.Read read = transcripts.of(
                    session, messages, new Transcripts.Stamp(row.state(), row.turns(), conversation.lastUsed()));
            transcript = read.transcript();
            streamed = core.streamedText(session.id());
            notices.add(read.trouble());
        }
        if (row.state().equals("idle")) {
            details.turns().stream().findFirst().map(ChatRoutes::ending).ifPresent(notices::add);
        }
        return new View(
                row,
                messages,
                transcript.hasEarlier() && messages < MOST_MESSAGES ? messages * 3 : 0,
                transcript.with(streamed).stream()
                        .map(entry -> shortened(entry, details.directory()))
                        .toList(),
                transcript.plan(),
                core.turnStore().waitingPrompts(conversation.id()),
                core.requests().open(conversation.id()),
                conversation.kind().takesGrants(),
                notices.stream().filter(notice -> !notice.isEmpty()).distinct().toList(),
                core.away()
                        .runs()
                        .find(conversation.id())
                        .map(AwayRun::report)
                        .map(report -> report.markdown(Language.EN))
                        .orElse(null));
    }

    /** On a phone, the folder's path would crowd out the file's name. */
    private static Transcript.Entry shortened(Transcript.Entry entry, @Nullable String folder) {
        return entry instanceof Transcript.ToolCall call
                        && folder != null
                        && call.subject().startsWith(folder + "/")
                ? new Transcript.ToolCall(
                        call.id(),
                        call.name(),
                        call.subject().substring(folder.length() + 1),
                        call.status(),
                        call.input(),
                        call.output(),
                        call.patch())
                : entry;
    }

    private static String ending(SessionTable.PastTurn turn) {
        String failure = turn.failure();
        if (failure != null) {
            return Refusal.explain(Failure.Kind.valueOf(failure.toUpperCase(Locale.ROOT)));
        }
        return turn.state().equals("stopped") ? "Stopped." : "";
    }
}
