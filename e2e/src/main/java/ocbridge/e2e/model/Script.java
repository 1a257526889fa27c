package ocbridge.e2e.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import ocbridge.e2e.rig.Json;

/** Turns the directive in a prompt into a reply. {@code e2e/README.md} lists the directives. */
final class Script {
    private static final String TOOL_DIRECTIVES = "bash|write|question|subagent|tool";
    private static final Pattern DIRECTIVE = Pattern.compile(
            "(?<!\\S)@(" + TOOL_DIRECTIVES
                    + "|together|steps|history|sleep|hold|slow|drip|long|say64|repeat64|fence|think|empty|length|fail)(?!\\S)[ \\t]*(.*)");
    private static final Pattern TOOL_DIRECTIVE = Pattern.compile("@(" + TOOL_DIRECTIVES + ")\\s*(.*)");
    private static final List<String> QUESTION_TOOLS =
            List.of("question", "AskUserQuestion", "ask_user_question", "ask_user", "request_user_input");
    private static final int WORDS_PER_SECOND = 10;
    private static final String QUESTION = """
            {"questions": [{"header": "Colour", "question": "Which colour?", "multiSelect": false, "options": [
              {"label": "Red", "description": "The warm one"}, {"label": "Blue", "description": "The cold one"}]}]}
            """;

    /** A tool under each name that an agent gives it, with the arguments of them all. */
    private record Wanted(List<String> names, JsonNode arguments) {}

    private Script() {}

    /** @param timesSeen how many earlier requests carried the same prompt */
    static Reply replyTo(ChatRequest request, long timesSeen) {
        if (request.hasPicture() && request.prompts().stream().anyMatch(prompt -> prompt.contains("@blind"))) {
            return new Reply.Failure(400);
        }
        Matcher directive = DIRECTIVE.matcher(request.prompt());
        if (request.kind() != ModelCall.Kind.COMPACTION
                && directive.find()
                && directive.group(1).equals("steps")) {
            return nextStep(request, List.of(directive.group(2).split(" @then ")));
        }
        return switch (request.kind()) {
            case COMPACTION -> Reply.text(summary(request.prompt()));
            case TOOL_RESULT -> Reply.text("tool said: " + String.join(" | ", request.toolResults()));
            case PROMPT -> replyToPrompt(request, timesSeen);
        };
    }

    private static Reply replyToPrompt(ChatRequest request, long timesSeen) {
        Matcher directive = DIRECTIVE.matcher(request.prompt());
        try {
            return directive.find()
                    ? follow(directive.group(1), directive.group(2), request, timesSeen)
                    : echo(request);
        } catch (IllegalArgumentException e) {
            return Reply.text("bad directive: " + e.getMessage());
        }
    }

    private static Reply follow(String name, String rest, ChatRequest request, long timesSeen) {
        String[] words = rest.split("\\s+");
        return switch (name) {
            case "history" -> history(request.prompts());
            case "sleep" ->
                new Reply.Delayed(Duration.ofMillis(Math.round(Double.parseDouble(words[0]) * 1000)), echo(request));
            case "hold" -> new Reply.Held(words[0], echo(request));
            case "slow" -> slowly(Double.parseDouble(words[0]));
            case "drip" -> drip(request);
            case "long" -> Reply.text(numberedLines(Integer.parseInt(words[0])));
            case "say64" -> Reply.text(decode(words[0]));
            case "repeat64" -> Reply.text(repeated(words));
            case "fence" -> Reply.text(fenced(words[0].repeat(Integer.parseInt(words[words.length - 1]))));
            case "think" -> new Reply.Message("Let me think.", List.of("thought about it"), Duration.ZERO, List.of());
            case "length" -> new Reply.CutShort(Reply.text("half an answ"));
            case "empty" -> Reply.text("");
            case "fail" -> {
                boolean recovered =
                        words.length > 1 && words[1].matches("\\d+") && timesSeen >= Long.parseLong(words[1]);
                yield recovered ? echo(request) : new Reply.Failure(Integer.parseInt(words[0]));
            }
            case "together" -> call(request, "", List.of(rest.split("\\s+(?=@(?:" + TOOL_DIRECTIVES + ")\\b)")));
            default -> call(request, name.equals("bash") ? "Running it." : "", List.of("@" + name + " " + rest));
        };
    }

    private static Reply nextStep(ChatRequest request, List<String> steps) {
        int done = request.stepsTaken();
        return done < steps.size() ? call(request, "", List.of(steps.get(done))) : Reply.text("all steps taken");
    }

    private static Reply echo(ChatRequest request) {
        return Reply.text("echo: " + request.prompt());
    }

    private static String decode(String base64) {
        return new String(Base64.getDecoder().decode(base64), UTF_8);
    }

    private static String repeated(String[] pairs) {
        return IntStream.range(0, pairs.length / 2)
                .mapToObj(pair -> decode(pairs[2 * pair]).repeat(Integer.parseInt(pairs[2 * pair + 1])))
                .collect(joining());
    }

    private static String fenced(String code) {
        return "```text\n" + code + "\n```\nThe end";
    }

    private static Reply history(List<String> prompts) {
        List<String> earlier = prompts.subList(0, prompts.size() - 1);
        return Reply.text(earlier.isEmpty() ? "(no history)" : String.join(" | ", earlier));
    }

    private static Reply slowly(double seconds) {
        int count = (int) Math.max(2, Math.round(seconds * WORDS_PER_SECOND));
        List<String> words = IntStream.rangeClosed(1, count)
                .mapToObj(n -> (n == 1 ? "word" : " word") + n)
                .toList();
        return new Reply.Message("", words, Duration.ofSeconds(1).dividedBy(WORDS_PER_SECOND), List.of());
    }

    private static Reply drip(ChatRequest request) {
        List<String> words = List.of(request.prompt().split("(?= )"));
        return new Reply.Message("", words, Duration.ofSeconds(1).dividedBy(WORDS_PER_SECOND), List.of());
    }

    static String numberedLines(int length) {
        StringBuilder text = new StringBuilder();
        for (int line = 1; text.length() < length; line++) {
            text.append("line %05d abcdefghijklmnopqrstuvwxyz01\n".formatted(line));
        }
        return text.substring(0, Math.max(0, length));
    }

    /** OpenCode v2 rejects a summary that lacks the headings of the template in its request. */
    private static String summary(String instructions) {
        return instructions
                .substring(instructions.lastIndexOf("<template>\n"))
                .lines()
                .filter(line -> line.matches("#+ .*"))
                .map(heading -> heading + "\n- Scripted summary")
                .collect(joining("\n\n"));
    }

    private static Reply call(ChatRequest request, String text, List<String> directives) {
        List<Reply.ToolCall> calls = new ArrayList<>();
        for (String directive : directives) {
            Wanted wanted = wanted(directive);
            Optional<JsonNode> offered = request.tool(wanted.names());
            if (offered.isEmpty()) {
                return Reply.text("tool unavailable: " + wanted.names().get(0));
            }
            JsonNode declared = offered.get().at("/parameters/properties");
            ObjectNode arguments = Json.object();
            wanted.arguments().properties().stream()
                    .filter(argument -> declared.has(argument.getKey()))
                    .forEach(argument -> arguments.set(argument.getKey(), argument.getValue()));
            calls.add(new Reply.ToolCall(offered.get().path("name").asText(), arguments));
        }
        return Reply.calling(text, calls);
    }

    /** Codex has no tool that writes, and takes a patch through its shell. */
    private static Wanted write(String path, String line) {
        String patch = "*** Begin Patch\n*** Add File: " + path + "\n+" + line + "\n*** End Patch";
        return new Wanted(
                List.of("write", "Write", "write_file", "exec_command"),
                Json.object()
                        .put("path", path)
                        .put("filePath", path)
                        .put("file_path", path)
                        .put("content", line + "\n")
                        .put("cmd", "apply_patch <<'PATCH'\n" + patch + "\nPATCH"));
    }

    private static Wanted wanted(String directive) {
        Matcher tool = TOOL_DIRECTIVE.matcher(directive);
        if (!tool.matches()) {
            throw new IllegalArgumentException("not a tool call: " + directive);
        }
        String rest = tool.group(2);
        return switch (tool.group(1)) {
            case "bash" ->
                new Wanted(
                        List.of("shell", "bash", "Bash", "run_shell_command", "exec_command"),
                        Json.object()
                                .put("command", rest)
                                .put("cmd", rest)
                                // Codex asks only about a command that is to leave its sandbox.
                                .put("sandbox_permissions", "require_escalated")
                                .put("justification", "Scripted command")
                                .put("description", "Scripted command"));
            case "write" -> write(rest.split(" ", 2)[0], rest.substring(rest.indexOf(' ') + 1));
            case "question" -> new Wanted(QUESTION_TOOLS, Json.parse(QUESTION));
            case "subagent" ->
                new Wanted(
                        List.of("subagent", "task"),
                        Json.object()
                                .put("agent", "general")
                                .put("subagent_type", "general")
                                .put("description", "Scripted task")
                                .put("prompt", "@bash echo hi"));
            default -> {
                String[] nameAndArguments = rest.split(" ", 2);
                yield new Wanted(
                        nameAndArguments[0].equals("question") ? QUESTION_TOOLS : List.of(nameAndArguments[0]),
                        Json.parse(nameAndArguments.length > 1 ? nameAndArguments[1] : "{}"));
            }
        };
    }
}
