package ocbridge.e2e.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Rig;

/** A real {@code opencode serve}, and the few things that a person does to it behind the daemon's back. */
public final class OpenCodeServer extends Server {
    public static final String PASSWORD = "opencode-test-password";

    private final OpenCodeHome home;
    private final Path workspace;

    private OpenCodeServer(Rig rig, OpenCodeHome home) {
        super(rig);
        this.home = home;
        workspace = rig.folder("opencode");
    }

    public static OpenCodeServer start(Rig rig, OpenCodeRelease release, ShellRule rule, ScriptedModel model) {
        OpenCodeServer server = new OpenCodeServer(rig, OpenCodeHome.create(rig, release, rule, model));
        // Diff and undo work only in a repository.
        server.git("init");
        server.git("-c user.name=rig -c user.email=rig@localhost commit --allow-empty --message=Start");
        server.start();
        return server;
    }

    public static String authorization() {
        return "Basic " + Base64.getEncoder().encodeToString(("opencode:" + PASSWORD).getBytes(UTF_8));
    }

    public Path workspace() {
        return workspace;
    }

    public Http api() {
        return new Http(url()).with("Authorization", authorization());
    }

    public String createSession(String title) {
        return unwrap(api().post(sessionsPath(), Json.object().put("title", title)))
                .path("id")
                .asText();
    }

    public JsonNode session(String id) {
        return unwrap(api().get(sessionsPath() + "/" + id));
    }

    /** The ids of the sessions whose title contains this text. It goes into the query as it is. */
    public List<String> sessionsTitled(String text) {
        return Json.items(unwrap(api().get(sessionsPath() + "?search=" + text))).stream()
                .map(session -> session.path("id").asText())
                .toList();
    }

    /** As its own terminal sends one. Returns without waiting for the answer. */
    public void prompt(String session, String text) {
        ObjectNode body = Json.object();
        if (home.release().isV2()) {
            api().post("/api/session/" + session + "/prompt", body.put("text", text))
                    .ok();
        } else {
            body.putArray("parts").addObject().put("type", "text").put("text", text);
            api().post("/session/" + session + "/prompt_async", body).ok();
        }
    }

    public boolean isActive(String session) {
        return unwrap(api().get(home.release().isV2() ? "/api/session/active" : "/session/status"))
                .has(session);
    }

    public void deleteSession(String id) {
        api().send("DELETE", sessionsPath() + "/" + id, "").ok();
    }

    private String sessionsPath() {
        return home.release().isV2() ? "/api/session" : "/session";
    }

    private JsonNode unwrap(Http.Response response) {
        return home.release().isV2() ? response.ok().path("data") : response.ok();
    }

    private void git(String arguments) {
        List<String> words = List.of(("git " + arguments).split(" "));
        Rig.Finished git = rig.run(rig.command(workspace, home.environment(), words), "");
        if (git.status() != 0) {
            throw new IllegalStateException("git failed: " + git.errors());
        }
    }

    @Override
    ProcessBuilder command() {
        Map<String, String> environment = new HashMap<>(home.environment());
        environment.put("OPENCODE_SERVER_PASSWORD", PASSWORD);
        String program = home.release().program().toString();
        return rig.command(
                workspace,
                environment,
                List.of(program, "serve", "--hostname", "127.0.0.1", "--port", String.valueOf(port), "--print-logs"));
    }

    @Override
    boolean isReady() {
        return api().answers(home.release().isV2() ? "/api/info" : "/global/health");
    }
}
