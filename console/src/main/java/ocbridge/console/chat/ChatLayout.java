package ocbridge.console.chat;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Transcript;
import ocbridge.common.request.Request;
import ocbridge.common.turn.FailedPrompt;
import ocbridge.common.turn.Turn;
import ocbridge.console.Words;
import ocbridge.console.live.Fragment;
import ocbridge.console.thread.Card;
import org.jspecify.annotations.Nullable;

/** Lists the fragments of a conversation's page at one moment, from top to bottom. */
final class ChatLayout {
    static final int MAX_MESSAGES = 2000;
    private static final String THREAD = "thread";

    private final StoredChat stored;
    private final TranscriptWindow.View window;
    private final Transcript transcript;
    private final List<Transcript.Entry> entries;
    private final ChatNotices notices;
    private final Words words;
    private final FragmentCache.OfPage cache;
    private final List<Fragment> fragments = new ArrayList<>();

    ChatLayout(StoredChat stored, TranscriptWindow.View window, ChatNotices notices, FragmentCache.OfPage cache) {
        this.stored = stored;
        this.window = window;
        this.notices = notices;
        this.cache = cache;
        words = notices.words();
        transcript = requireNonNullElse(window.transcript(), Transcript.EMPTY);
        entries = transcript.with(window.streamed());
    }

    /** @param messages how many were asked for */
    List<Fragment> fragments(int messages) {
        cache.startRendering();
        add(
                "above-thread",
                "heading",
                "chat/heading",
                Map.of(
                        "row",
                        stored.row(),
                        "busy",
                        stored.isBusy(),
                        "lastWork",
                        lastWork(),
                        "offersTurtles",
                        stored.offersTurtles()));
        if (transcript.hasEarlier() && messages < MAX_MESSAGES) {
            int more = Math.min(MAX_MESSAGES, 3 * Math.max(messages, entries.size()));
            add(THREAD, "earlier", "chat/earlier", Map.of("messages", more));
        }
        addEntries();
        addOpenWork();
        if (!transcript.plan().isEmpty()) {
            add("below-thread", "plan", "chat/plan", Map.of("plan", transcript.plan()));
        }
        return fragments;
    }

    /** Changes when a tool call or a turn ends, and so when files may have changed. */
    private String lastWork() {
        long ended = entries.stream()
                .filter(entry ->
                        entry instanceof Transcript.ToolCall call && call.status() != Transcript.Status.RUNNING)
                .count();
        return ended + " " + stored.lastEnd();
    }

    private void addEntries() {
        if (window.transcript() == null && window.failure() == null) {
            addNote(
                    "blank",
                    "empty",
                    words.say("Waiting for the agent’s messages…", "En attente des messages de l’agent…"));
        } else if (entries.isEmpty() && !stored.isBusy() && window.failure() == null) {
            addNote(
                    "blank",
                    "empty",
                    words.say(
                            "Nothing has been said in this session yet.",
                            "Rien n’a encore été dit dans cette session."));
        }
        TurnMarks marks =
                TurnMarks.of(entries, stored.turns(), stored.conversation().session());
        // An earlier turn's call that never ended does not run again with a later turn.
        int liveFrom = marks.badEnds().keySet().stream().max(Integer::compare).orElse(0);
        String prompt = null;
        int texts = 0;
        for (int at = 0; at < entries.size(); at++) {
            Transcript.Entry entry = entries.get(at);
            if (entry instanceof Transcript.Prompt) {
                prompt = entry.id();
                texts = 0;
                addSender(entry, marks.prompts().get(at));
            } else if (entry instanceof Transcript.Text text && prompt != null) {
                // A text has no id while it streams. Named by its place, it stays the same element once it is stored.
                entry = new Transcript.Text(prompt + "-text-" + texts++, text.markdown());
            }
            Turn ended = marks.badEnds().get(at + 1);
            if (!repeatsOutcome(entry, ended)) {
                boolean live = stored.isBusy() && at >= liveFrom;
                Card card = Card.of(entry, stored.details().directory(), live, stored.requests());
                add(THREAD, "entry-" + entry.id(), "entry", Map.of("card", card));
            }
            addOutcome(ended);
        }
        if (entries.isEmpty()) {
            addOutcome(marks.badEnds().get(0));
        }
    }

    private void addSender(Transcript.Entry prompt, @Nullable Turn turn) {
        Actor sender = turn == null ? null : turn.actor();
        if (sender != null) {
            addNote("by-" + prompt.id(), "by muted", sender.label());
        }
    }

    private boolean repeatsOutcome(Transcript.Entry entry, @Nullable Turn ended) {
        return ended != null
                && entry instanceof Transcript.Note note
                && notices.outcome(ended).contains(note.text());
    }

    /** A prompt that never reached the agent has no answer to mark, and its card gives the cause. */
    private void addOutcome(@Nullable Turn ended) {
        if (ended != null
                && stored.failed().stream()
                        .noneMatch(failed -> failed.turn().equals(ended.id()) && !failed.mayHaveRun())) {
            addNote("outcome-" + ended.id().value(), "note warning", notices.outcome(ended));
        }
    }

    private void addOpenWork() {
        if (!stored.details().decisions().isEmpty()) {
            add(
                    THREAD,
                    "decisions",
                    "chat/decisions",
                    Map.of("decisions", stored.details().decisions()));
        }
        for (FailedPrompt failed : stored.failed()) {
            add(
                    THREAD,
                    "failed-" + failed.turn().value(),
                    "chat/failedPrompt",
                    Map.of("conversation", stored.row().id(), "failed", failed));
        }
        for (int at = 0; at < stored.waiting().size(); at++) {
            addNote("waiting-" + at, "prompt queued", stored.waiting().get(at));
        }
        boolean grantable = stored.takesGrants();
        for (Request request : stored.requests()) {
            add(THREAD, "request-" + request.id(), "request", Map.of("request", request, "grantable", grantable));
        }
        if (window.failure() != null) {
            addNote("unread", "note warning", notices.explain(window.failure()));
        }
        if (stored.report() != null) {
            add(
                    THREAD,
                    "report",
                    "chat/report",
                    Map.of("markdown", stored.report().markdown(words.language())));
        }
        Turn current = stored.current();
        if (current != null && stored.requests().isEmpty()) {
            Optional<String> delay = notices.delay(current);
            add(
                    THREAD,
                    "working",
                    "chat/working",
                    Map.of("text", delay.orElseGet(() -> notices.progress(current)), "delayed", delay.isPresent()));
        }
    }

    private void addNote(String id, String classes, String text) {
        add(THREAD, id, "chat/note", Map.of("id", id, "classes", classes, "text", text));
    }

    private void add(String parent, String name, String template, Map<String, ?> values) {
        fragments.add(cache.render(parent, name, template, values));
    }
}
