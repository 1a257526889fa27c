package ocbridge.e2e.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;

/** The home folder of someone whose OpenCode talks to the scripted model, and to nothing else. */
public record OpenCodeHome(Path folder, OpenCodeRelease release) {
    /** The provider's key, which nothing may log or relay. */
    public static final String API_KEY = "scripted-provider-key";

    private static final List<String> DISABLED = List.of(
            "AUTOUPDATE",
            "CLAUDE_CODE",
            "DEFAULT_PLUGINS",
            "EXTERNAL_SKILLS",
            "FREE_MODELS",
            "LSP_DOWNLOAD",
            "MODELS_FETCH",
            "PROJECT_CONFIG",
            "SHARE");

    public static OpenCodeHome create(Rig rig, OpenCodeRelease release, ShellRule rule, ScriptedModel model) {
        OpenCodeHome home = new OpenCodeHome(rig.folder("home"), release);
        Unchecked.run(() -> home.furnish(rule, model));
        return home;
    }

    /** This user's environment, in which {@code opencode} is on PATH. */
    public Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>();
        environment.put("HOME", folder.toString());
        environment.put("PATH", folder.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
        environment.put("SHELL", "/bin/sh");
        environment.put("TMPDIR", folder.resolve("tmp").toString());
        environment.put("OPENCODE_PURE", "1");
        environment.put("npm_config_offline", "true");
        DISABLED.forEach(feature -> environment.put("OPENCODE_DISABLE_" + feature, "1"));
        return environment;
    }

    private void furnish(ShellRule rule, ScriptedModel model) throws IOException {
        Files.createDirectory(folder.resolve("tmp"));
        Path program = Files.createDirectory(folder.resolve("bin")).resolve("opencode");
        Path installed = release.program().toRealPath();
        // The sandbox hides /tmp, but for the home folder.
        if (installed.startsWith("/tmp")) {
            Files.createLink(program, installed);
        } else {
            Files.createSymbolicLink(program, release.program());
        }
        Path config = Files.createDirectories(folder.resolve(".config/opencode"));
        Files.writeString(
                config.resolve("opencode.json"),
                template()
                        .replace("{{shellRule}}", rule.name().toLowerCase(Locale.ROOT))
                        .replace("{{modelUrl}}", model.url())
                        .replace("{{apiKey}}", API_KEY));
        if (!release.isV2()) {
            // v1 installs its plugin package from the network unless that seems to be done.
            Files.createDirectory(config.resolve("node_modules"));
            Files.writeString(config.resolve("package-lock.json"), """
                    {"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}
                    """);
        }
    }

    private String template() throws IOException {
        String name = release.isV2() ? "opencode-v2.json" : "opencode-v1.json";
        try (InputStream template = Objects.requireNonNull(OpenCodeHome.class.getResourceAsStream(name))) {
            return new String(template.readAllBytes(), UTF_8);
        }
    }
}
