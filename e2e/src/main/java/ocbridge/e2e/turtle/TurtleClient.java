package ocbridge.e2e.turtle;

import com.fasterxml.jackson.databind.JsonNode;
import ocbridge.e2e.rig.Http;
import ocbridge.e2e.rig.Json;
import ocbridge.e2e.rig.Wait;
import ocbridge.e2e.server.Daemon;

/** A turtle's calls to the proxy, without the Lua. */
public record TurtleClient(Http http) {
    public static TurtleClient of(Daemon daemon) {
        return new TurtleClient(new Http(daemon.url()).bearer(Daemon.PROXY_TOKEN));
    }

    public Http.Response health() {
        return new Http(http.baseUrl()).get("/health");
    }

    /** Returns the session's id. */
    public String createSession(String title) {
        return http.post("/session", Json.object().put("title", title))
                .ok()
                .required("sessionId")
                .asText();
    }

    /** Asks in a new session. */
    public Http.Response ask(String prompt) {
        return ask(Json.object().put("prompt", prompt));
    }

    public Http.Response ask(String sessionId, String prompt) {
        return ask(Json.object().put("sessionId", sessionId).put("prompt", prompt));
    }

    public Http.Response ask(JsonNode body) {
        return http.post("/ask", body);
    }

    /** Returns the job's id. */
    public String submit(JsonNode body) {
        return http.post("/ask?async=1", body).ok().required("jobId").asText();
    }

    public String submit(String prompt) {
        return submit(Json.object().put("prompt", prompt));
    }

    public JsonNode status(String job, String query) {
        return http.get("/ask/" + job + "/status?" + query).ok();
    }

    public JsonNode await(String job, String state) {
        return Wait.until(
                "the job to be " + state,
                () -> status(job, "wait=1"),
                status -> status.path("state").asText().equals(state));
    }
}
