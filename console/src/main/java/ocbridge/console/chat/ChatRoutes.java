package ocbridge.console.chat;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.UUID;
import ocbridge.common.action.Conversations;
import ocbridge.common.action.SessionTable;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.console.Parameters;
import ocbridge.console.Words;
import ocbridge.console.live.LivePages;
import ocbridge.console.live.Rendering;
import ocbridge.console.page.Formats;
import ocbridge.console.page.Pages;
import ocbridge.console.page.RowLabels;

/** The conversation page, and the stream of its changes. Both render the same fragments, so every tab shows the same. */
public final class ChatRoutes {
    private static final int DEFAULT_MESSAGES = 60;

    /** @param source the address of the page's stream */
    public record View(SessionTable.Entry row, String source, Rendering live, boolean hasTerminal) {}

    private final Conversations conversations;
    private final LivePages pages;
    private final ChatPage.Sources sources;
    private final boolean hasTerminal;

    /** @param readers runs the calls to the agent */
    public ChatRoutes(
            StoredChat.Reader reader, ChatActivity activity, LivePages pages, Scheduler readers, boolean hasTerminal) {
        this.hasTerminal = hasTerminal;
        this.pages = pages;
        conversations = reader.conversations();
        sources = new ChatPage.Sources(
                reader, activity, new TranscriptCache(reader.turns(), pages, readers), new FragmentCache());
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/sessions/{id}", context -> {
            ChatPage page = page(context);
            page.readAfresh();
            Rendering live = page.render();
            String source = "/ui/sessions/%s/events?messages=%s&from=%s"
                    .formatted(page.row().id(), messages(context), Formats.encode(page.from()));
            Pages.render(context, "chat", new View(page.row(), source, live, hasTerminal));
        });
        routes.get("/ui/sessions/{id}/events", context -> {
            ChatPage page = page(context);
            page.awaitMessages();
            pages.stream(context, page);
        });
        routes.post("/ui/sessions", context -> {
            Conversation made = conversations.create(
                    Conversation.Kind.CONSOLE, UUID.randomUUID().toString(), RowLabels.UNNAMED, Choices.NONE);
            context.status(201).header("Location", "/sessions/" + made.id());
        });
    }

    private ChatPage page(Context context) {
        return new ChatPage(
                sources,
                new ConversationId(Parameters.id(context)),
                messages(context),
                Parameters.query(context, "from"),
                Words.of(context));
    }

    private static int messages(Context context) {
        int asked = Parameters.number(context, "messages", DEFAULT_MESSAGES);
        return Math.max(1, Math.min(ChatLayout.MAX_MESSAGES, asked));
    }
}
