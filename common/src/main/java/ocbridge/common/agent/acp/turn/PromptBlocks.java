package ocbridge.common.agent.acp.turn;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Pattern;
import ocbridge.common.agent.Attachment;
import ocbridge.common.agent.ToolPolicy;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;

/** Builds the content of a {@code session/prompt}. */
public final class PromptBlocks {
    /** An unanswered prompt stays in the agent's history, where a model would take it as still to be done. */
    public static final String EARLIER_PROMPT_IS_VOID =
            "<system-reminder>The previous request did not finish and has been"
                    + " withdrawn. Part of it may have been done. Do not carry it out or continue it, unless the message that"
                    + " follows asks you to.</system-reminder>\n\n";

    private static final Pattern MENTION = Pattern.compile("(?U)(?<!\\w)@");
    private static final Pattern MENTION_OUTSIDE = Pattern.compile("(?U)(?<!\\w)@(?=[\"'~/]|\\S{0,4096}?\\.\\./)");
    private static final String WORD_JOINER = "\u2060";

    private final ArrayNode blocks = Json.MAPPER.createArrayNode();

    public PromptBlocks text(String text) {
        blocks.addObject().put("type", "text").put("text", text);
        return this;
    }

    /** ACP has no system text that can change between prompts. */
    public PromptBlocks instructions(String text) {
        return text("<system-reminder>" + text + "</system-reminder>\n\n");
    }

    /** Agents run a text that starts with a slash as a command, and some read the file after an at sign without asking. */
    public PromptBlocks message(String text, ToolPolicy policy) {
        Pattern defused = policy instanceof ToolPolicy.AskFirst ? MENTION_OUTSIDE : MENTION;
        String safe = policy instanceof ToolPolicy.AsConfigured
                ? text
                : defused.matcher(text).replaceAll(WORD_JOINER + "@");
        return safe.isBlank() ? this : text(safe.matches("(?sU)[\\s\\uFEFF]*/.*") ? "Message: " + safe : safe);
    }

    /**
     * @param accepted the agent's {@code promptCapabilities}
     * @throws BridgeException {@code NO_PICTURES} for a picture that the agent cannot take
     */
    public PromptBlocks attach(Attachment file, Path project, JsonNode accepted) {
        if (file.mimeType().startsWith("image/")) {
            if (!accepted.path("image").asBoolean()) {
                throw new BridgeException(Failure.Kind.NO_PICTURES);
            }
            blocks.addObject()
                    .put("type", "image")
                    .put("mimeType", file.mimeType())
                    .put("data", Base64.getEncoder().encodeToString(file.data()));
        } else if (isIn(project, file)) {
            blocks.addObject()
                    .put("type", "resource_link")
                    .put("name", file.name())
                    .put("uri", project.resolve(file.name()).normalize().toUri().toString());
        } else if (accepted.path("embeddedContext").asBoolean()) {
            blocks.addObject()
                    .put("type", "resource")
                    .putObject("resource")
                    .put(
                            "uri",
                            "attachment:///"
                                    + URLEncoder.encode(file.name(), UTF_8).replace("+", "%20"))
                    .put("mimeType", file.mimeType())
                    .put("text", new String(file.data(), UTF_8));
        } else {
            text("Attached file " + file.name() + ":\n" + new String(file.data(), UTF_8));
        }
        return this;
    }

    /** An upload may share its name with a file of the project, so the content decides. */
    private static boolean isIn(Path project, Attachment file) {
        try {
            Path path = project.resolve(file.name()).toRealPath();
            return path.startsWith(project.toRealPath())
                    && Files.isRegularFile(path)
                    && Files.size(path) == file.data().length
                    && Arrays.equals(Files.readAllBytes(path), file.data());
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }

    public ArrayNode build() {
        return blocks;
    }
}
