package ocbridge.console.chat;

import java.util.Objects;
import ocbridge.common.action.SessionTable;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Transcript;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.turn.Turn;
import ocbridge.console.Words;
import ocbridge.console.live.LivePage;
import ocbridge.console.live.Rendering;
import org.jspecify.annotations.Nullable;

/** One open conversation page. Streamed text costs it no query and no call to the agent. */
final class ChatPage implements LivePage {
    /** An open page grows past the messages that it asked for, and those still need their turns. */
    private static final int SPARE_TURNS = 40;

    /** What all pages share. */
    record Sources(
            StoredChat.Reader reader, ChatActivity activity, TranscriptCache transcripts, FragmentCache fragments) {}

    private final Sources sources;
    private final ConversationId id;
    private final int messages;
    private final ChatNotices notices;
    private final FragmentCache.OfPage fragments;

    private long storedAtWrite;
    private StoredChat stored;
    private volatile @Nullable Session session;
    private @Nullable TranscriptWindow window;
    private String from;

    /** @param from as {@link #from()} gave it when the page was loaded, or nothing */
    ChatPage(Sources sources, ConversationId id, int messages, String from, Words words) {
        this.sources = sources;
        this.id = id;
        this.messages = messages;
        this.from = from;
        notices = new ChatNotices(words, sources.activity());
        fragments = sources.fragments().new OfPage(id, words);
        storedAtWrite = sources.reader().database().writes();
        stored = sources.reader().read(id, messages + SPARE_TURNS);
    }

    SessionTable.Entry row() {
        return stored.row();
    }

    /** Names the page's first entry, if the session has earlier ones. */
    String from() {
        return from;
    }

    /** For a page that is being loaded, which must also show what changed in the agent with no event. */
    void readAfresh() {
        Session current = stored.conversation().session();
        if (current == null) {
            return;
        }
        TranscriptWindow fresh = sources.transcripts().unread(current, messages);
        session = current;
        window = fresh;
        awaitMessages();
        Transcript read = view().transcript();
        from = read != null && read.hasEarlier() && !read.entries().isEmpty()
                ? read.entries().get(0).id()
                : "";
        window = sources.transcripts().shared(current, messages, from, fresh);
        if (read != null) {
            window.replace(read);
        }
    }

    void awaitMessages() {
        if (view().transcript() == null && window != null) {
            window.awaitFirstRead();
        }
    }

    @Override
    public boolean shows(SessionId other) {
        Session shown = session;
        return shown != null && shown.id().equals(other);
    }

    @Override
    public Rendering render() {
        long writes = sources.reader().database().writes();
        if (writes != storedAtWrite) {
            storedAtWrite = writes;
            stored = sources.reader().read(id, messages + SPARE_TURNS);
        }
        TranscriptWindow.View view = view();
        return new Rendering(new ChatLayout(stored, view, notices, fragments).fragments(messages), view.expiresIn());
    }

    private TranscriptWindow.View view() {
        Session current = stored.conversation().session();
        if (!Objects.equals(current, session)) {
            session = current;
            window = current == null ? null : sources.transcripts().shared(current, messages, from);
        }
        if (current == null || window == null) {
            return TranscriptWindow.View.NO_SESSION;
        }
        Turn turn = stored.current();
        String state = stored.row().state();
        String streamed = stored.isBusy() ? sources.reader().turns().streamedText(current.id()) : "";
        return window.view(
                new TranscriptWindow.Version(
                        state + " " + stored.lastEnd() + (turn == null ? "" : " " + turn.id() + " " + turn.confirmed()),
                        sources.activity().stamp(current.id()),
                        state.equals("running"),
                        !streamed.isEmpty()),
                streamed);
    }
}
