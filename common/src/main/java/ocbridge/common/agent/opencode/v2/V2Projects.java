package ocbridge.common.agent.opencode.v2;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import ocbridge.common.agent.ModelChoice;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.agent.opencode.wire.Listings;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

record V2Projects(OpenCodeHttp wire, V2Catalog catalog) implements ModelChoice, SessionListing {
    private static final int MODEL_TRIES = 8;
    private static final Duration MODEL_PAUSE = Duration.ofMillis(250);

    @Override
    public List<ModelRef> models(@Nullable String directory) {
        return list(wire, "/api/model", directory)
                .valueStream()
                .filter(model -> model.path("enabled").asBoolean(true))
                .map(model -> new ModelRef(
                        model.path("providerID").asText(), model.path("id").asText()))
                .toList();
    }

    @Override
    public List<String> agents(@Nullable String directory) {
        return Listings.primaryAgents(catalog.agents(directory).get().path("data"), "id");
    }

    @Override
    public String folder(@Nullable String directory) {
        return wire.call("/api/location")
                .query(V2Adapter.DIRECTORY, directory)
                .get()
                .path("directory")
                .asText();
    }

    @Override
    public List<Listed> sessions(String folder) {
        return listSessions(folder, true);
    }

    @Override
    public List<Listed> allSessions(String folder) {
        return listSessions(folder, false);
    }

    @Override
    public void rename(Session session, String title) {
        wire.call("/api/session/{}", session.id().value())
                .send("PATCH", Json.object().put("title", title));
    }

    private List<Listed> listSessions(String folder, boolean rootsOnly) {
        return wire.call("/api/session")
                .query("directory", folder)
                .query("parentID", rootsOnly ? "null" : null)
                .query("limit", 100)
                .get()
                .path("data")
                .valueStream()
                .map(session -> Listings.session(
                        session,
                        session.at("/location/directory").asText(),
                        session.path("permissions").valueStream().anyMatch(V2Projects::deniesAll)))
                .toList();
    }

    private static boolean deniesAll(JsonNode rule) {
        return rule.path("action").asText().equals(Rule.ANY)
                && rule.path("effect").asText().equals("deny");
    }

    /** Just after it starts, v2 has no model until its providers have loaded. */
    @Override
    public boolean hasUsableModel(@Nullable String directory) {
        for (int tries = 0; tries < MODEL_TRIES; tries++) {
            if (wire.call("/api/model/default")
                    .query(V2Adapter.DIRECTORY, directory)
                    .get()
                    .path("data")
                    .hasNonNull("id")) {
                return true;
            }
            LockSupport.parkNanos(MODEL_PAUSE.toNanos());
        }
        return false;
    }

    static JsonNode list(OpenCodeHttp wire, String route, @Nullable String directory) {
        return wire.call(route).query(V2Adapter.DIRECTORY, directory).get().path("data");
    }
}
