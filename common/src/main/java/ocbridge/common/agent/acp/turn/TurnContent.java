package ocbridge.common.agent.acp.turn;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ocbridge.common.agent.Activity;
import ocbridge.common.agent.AgentEvent;
import ocbridge.common.agent.AgentRequests;
import ocbridge.common.agent.SessionId;
import ocbridge.common.agent.Transcript;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** What the agent has said and done in one turn. Not safe from several threads. */
public final class TurnContent {
    static final int MAX_ANSWER = 1_000_000;
    /** Past either, only the answer's text is kept. */
    static final int MAX_DETAILS = 2_000_000;

    static final int MAX_ENTRIES = 2000;
    private static final int MAX_THOUGHT = 20_000;
    private static final int MAX_STEPS = 100;
    private static final int MAX_STEP = 300;

    private enum Type {
        TEXT,
        THOUGHT,
        NOTE
    }

    /** @param message the agent's id for it, or nothing */
    private record Passage(Type type, String message, StringBuilder text) {}

    private final Transcript.Prompt prompt;
    private final Map<Integer, Passage> passages = new HashMap<>();
    private final Map<Integer, ToolCard> cards = new HashMap<>();
    private final Map<String, Integer> placeOfCall = new HashMap<>();
    private final Set<Integer> unsaved = new HashSet<>();
    private @Nullable List<Activity.Step> plan;
    private int last;
    private int answerSize;
    private int detailSize;
    private boolean namesMessages;
    private boolean truncated;
    private long tokens;

    public TurnContent(Transcript.Prompt prompt) {
        this.prompt = prompt;
    }

    /** Takes the {@code update} of a {@code session/update}, and returns what to tell those who watch. */
    public List<AgentEvent> apply(SessionId session, JsonNode update) {
        tokens += TokenCounts.of(update.at("/_meta/usage"));
        int before = last;
        List<AgentEvent> events = new ArrayList<>();
        boolean progressed = false;
        switch (update.path("sessionUpdate").asText()) {
            case "agent_message_chunk" ->
                say(update).ifPresent(text -> events.add(new AgentEvent.TextDelta(session, idOf(last), text)));
            case "agent_thought_chunk" ->
                addDetail(Type.THOUGHT, update.at("/content/text").asText(""));
            case "tool_call", "tool_call_update" -> {
                changeCall(update.path("toolCallId").asText(), card -> card.update(update));
                progressed = true;
            }
            case "plan" -> {
                plan = update.path("entries")
                        .valueStream()
                        .limit(MAX_STEPS)
                        .map(TurnContent::step)
                        .toList();
                progressed = true;
            }
            default -> {}
        }
        if (progressed || last != before) {
            events.add(new AgentEvent.Progressed(session));
        }
        return events;
    }

    /** An agent that gives its messages ids sends its own warnings without one. Those are no part of the answer. */
    private Optional<String> say(JsonNode chunk) {
        String text = chunk.at("/content/text").asText("");
        String message = chunk.path("messageId").asText("");
        if (text.isEmpty()) {
            return Optional.empty();
        }
        if (!message.isEmpty() && !namesMessages) {
            namesMessages = true;
            passages.replaceAll((place, earlier) ->
                    earlier.type() == Type.TEXT ? new Passage(Type.NOTE, "", earlier.text()) : earlier);
            unsaved.addAll(passages.keySet());
        }
        if (message.isEmpty() && namesMessages) {
            addDetail(Type.NOTE, text);
            return Optional.empty();
        }
        String kept = truncated ? "" : Texts.head(text, Math.max(0, MAX_ANSWER - answerSize));
        truncated |= kept.length() < text.length();
        if (kept.isEmpty()) {
            return Optional.empty();
        }
        answerSize += kept.length();
        passage(Type.TEXT, last < MAX_ENTRIES ? message : "").append(kept);
        return Optional.of(kept);
    }

    private void addDetail(Type type, String text) {
        if (!text.isEmpty() && last < MAX_ENTRIES && detailSize < MAX_DETAILS) {
            StringBuilder passage = passage(type, "");
            String kept = Texts.head(text, Math.max(0, MAX_THOUGHT - passage.length()));
            passage.append(kept);
            detailSize += kept.length();
        }
    }

    private StringBuilder passage(Type type, String message) {
        Passage passage = passages.get(last);
        if (passage == null || passage.type() != type || !passage.message().equals(message)) {
            passage = new Passage(type, message, new StringBuilder());
            passages.put(++last, passage);
        }
        unsaved.add(last);
        return passage.text();
    }

    private void changeCall(String call, Consumer<ToolCard> change) {
        if (!placeOfCall.containsKey(call)) {
            if (call.isEmpty() || last >= MAX_ENTRIES) {
                return;
            }
            placeOfCall.put(call, ++last);
            cards.put(last, new ToolCard(idOf(last), new AgentRequests.CallId(prompt.id(), call)));
        }
        int place = requireNonNull(placeOfCall.get(call));
        ToolCard card = requireNonNull(cards.get(place));
        detailSize -= card.size();
        change.accept(card);
        if (detailSize + card.size() > MAX_DETAILS) {
            card.dropDetails();
        }
        detailSize += card.size();
        unsaved.add(place);
    }

    /** A request may be the first that is heard of its call. */
    public void asked(JsonNode toolCall) {
        changeCall(toolCall.path("toolCallId").asText(), card -> card.update(toolCall));
    }

    public void link(AgentRequests.CallId request) {
        if (placeOfCall.containsKey(request.id())) {
            changeCall(request.id(), card -> card.askedAs(request));
        }
    }

    public void denied(String call, boolean byRule) {
        changeCall(call, card -> card.deny(byRule));
    }

    private static Activity.Step step(JsonNode entry) {
        return new Activity.Step(
                Texts.oneLine(entry.path("content").asText(), MAX_STEP),
                switch (entry.path("status").asText()) {
                    case "completed" -> Activity.Status.DONE;
                    case "in_progress" -> Activity.Status.RUNNING;
                    default -> Activity.Status.PENDING;
                });
    }

    /** The prompt first. */
    public List<Transcript.Entry> entries() {
        return IntStream.rangeClosed(0, last).mapToObj(this::entry).toList();
    }

    /** The entries that have changed since the last call, by their place. */
    public Map<Integer, Transcript.Entry> takeChanged() {
        Map<Integer, Transcript.Entry> changed =
                unsaved.stream().collect(Collectors.toMap(place -> place, this::entry));
        unsaved.clear();
        return changed;
    }

    private Transcript.Entry entry(int place) {
        Passage passage = passages.get(place);
        if (passage == null) {
            return place == 0 ? prompt : requireNonNull(cards.get(place)).toEntry();
        }
        String text = passage.text().toString();
        return switch (passage.type()) {
            case TEXT -> new Transcript.Text(idOf(place), text);
            case THOUGHT -> new Transcript.Reasoning(idOf(place), text);
            case NOTE -> new Transcript.Note(idOf(place), text);
        };
    }

    private String idOf(int place) {
        return prompt.id() + "-" + place;
    }

    /** Null if the turn has given none. */
    public @Nullable List<Activity.Step> plan() {
        return plan;
    }

    /** As counted in the updates, for an agent whose response has no count. */
    public long tokens() {
        return tokens;
    }

    public int toolCalls() {
        return cards.size();
    }

    public boolean isEmpty() {
        return last == 0;
    }

    public boolean endsWithText() {
        Passage passage = passages.get(last);
        return passage != null && passage.type() == Type.TEXT;
    }

    public boolean isTruncated() {
        return truncated;
    }
}
