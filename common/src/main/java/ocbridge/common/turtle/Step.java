package ocbridge.common.turtle;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ocbridge.common.text.Texts;
import org.jspecify.annotations.Nullable;

/** One of the turtle API's actions, with its arguments. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Step(
        String action,
        int times,
        @Nullable Integer slot,
        @Nullable Integer count,
        @Nullable String side,
        @Nullable String text,
        @Nullable Boolean detailed) {
    static final int MAX_TIMES = 1000;

    /** Each action, and the arguments that it takes. */
    static final Map<String, List<String>> ACTIONS = actions();

    private static final Set<String> NEED_SLOT = Set.of("select", "compareTo", "transferTo");
    private static final int MAX_TEXT = 100;

    private static Map<String, List<String>> actions() {
        Map<String, List<String>> actions = new LinkedHashMap<>();
        Stream.of(
                        "forward",
                        "back",
                        "up",
                        "down",
                        "turnLeft",
                        "turnRight",
                        "equipLeft",
                        "equipRight",
                        "getSelectedSlot",
                        "getFuelLevel",
                        "getFuelLimit")
                .forEach(name -> actions.put(name, List.of()));
        for (String where : List.of("", "Up", "Down")) {
            Stream.of("dig", "attack").forEach(name -> actions.put(name + where, List.of("side")));
            Stream.of("drop", "suck").forEach(name -> actions.put(name + where, List.of("count")));
            Stream.of("detect", "compare", "inspect").forEach(name -> actions.put(name + where, List.of()));
            actions.put("place" + where, List.of("text"));
        }
        Stream.of("select", "compareTo", "getItemCount", "getItemSpace")
                .forEach(name -> actions.put(name, List.of("slot")));
        Stream.of("refuel", "craft").forEach(name -> actions.put(name, List.of("count")));
        actions.put("transferTo", List.of("slot", "count"));
        actions.put("getItemDetail", List.of("slot", "detailed"));
        return Collections.unmodifiableMap(actions);
    }

    /** @throws IllegalArgumentException with a sentence for the model */
    static Step read(JsonNode step) {
        String action = step.path("action").asText();
        List<String> takes = ACTIONS.get(action);
        if (takes == null) {
            throw new IllegalArgumentException("\"%s\" is not an action.".formatted(Texts.oneLine(action, MAX_TEXT)));
        }
        step.propertyStream()
                .filter(field -> !field.getValue().isNull()
                        && !takes.contains(field.getKey())
                        && !field.getKey().matches("action|times"))
                .findFirst()
                .ifPresent(field -> {
                    throw new IllegalArgumentException(
                            "%s takes no \"%s\".".formatted(action, Texts.oneLine(field.getKey(), MAX_TEXT)));
                });
        Integer slot = number(step, "slot", 1, 16);
        String side = step.path("side").asText(null);
        String text = step.path("text").asText(null);
        if (slot == null && NEED_SLOT.contains(action)) {
            throw new IllegalArgumentException(action + " needs a slot.");
        } else if (side != null && !side.matches("left|right")) {
            throw new IllegalArgumentException("side is left or right.");
        } else if (text != null && text.length() > MAX_TEXT) {
            throw new IllegalArgumentException("text is over %d characters.".formatted(MAX_TEXT));
        }
        return new Step(
                action,
                requireNonNullElse(number(step, "times", 1, MAX_TIMES), 1),
                slot,
                number(step, "count", 0, 64),
                side,
                text,
                step.path("detailed").asBoolean() ? Boolean.TRUE : null);
    }

    private static @Nullable Integer number(JsonNode step, String name, int least, int most) {
        if (!step.hasNonNull(name)) {
            return null;
        }
        String typed = step.get(name).asText().replaceFirst("\\.0$", "");
        if (!typed.matches("\\d{1,4}") || Integer.parseInt(typed) < least || Integer.parseInt(typed) > most) {
            throw new IllegalArgumentException("%s is a whole number from %d to %d.".formatted(name, least, most));
        }
        return Integer.valueOf(typed);
    }
}
