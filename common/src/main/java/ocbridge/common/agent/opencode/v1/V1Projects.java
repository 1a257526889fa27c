package ocbridge.common.agent.opencode.v1;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import ocbridge.common.agent.ModelChoice;
import ocbridge.common.agent.ModelRef;
import ocbridge.common.agent.Rule;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionListing;
import ocbridge.common.agent.opencode.wire.Listings;
import ocbridge.common.agent.opencode.wire.OpenCodeHttp;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.text.Json;
import org.jspecify.annotations.Nullable;

record V1Projects(OpenCodeHttp wire, V1Instances instances) implements ModelChoice, SessionListing {
    @Override
    public List<ModelRef> models(@Nullable String directory) {
        return instances
                .list("/config/providers", directory)
                .path("providers")
                .valueStream()
                .flatMap(provider -> provider.path("models")
                        .propertyStream()
                        .map(model -> new ModelRef(provider.path("id").asText(), model.getKey())))
                .toList();
    }

    @Override
    public List<String> agents(@Nullable String directory) {
        return Listings.primaryAgents(instances.list("/agent", directory), "name");
    }

    @Override
    public String folder(@Nullable String directory) {
        String folder = wire.call("/path")
                .query(V1Adapter.DIRECTORY, directory)
                .get()
                .path("directory")
                .asText();
        if (instances.isMissing(folder)) {
            throw new BridgeException(Failure.Kind.FOLDER_GONE, folder);
        }
        return folder;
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
        wire.call("/session/{}", session.id().value())
                .send("PATCH", Json.object().put("title", title));
    }

    private List<Listed> listSessions(String folder, boolean rootsOnly) {
        return wire.call("/session")
                .query(V1Adapter.DIRECTORY, folder)
                .query("roots", rootsOnly ? "true" : null)
                .get()
                .valueStream()
                .map(session -> Listings.session(
                        session,
                        session.path("directory").asText(),
                        session.path("permission").valueStream().anyMatch(V1Projects::deniesAll)))
                .toList();
    }

    private static boolean deniesAll(JsonNode rule) {
        return rule.path("permission").asText().equals(Rule.ANY)
                && rule.path("action").asText().equals("deny");
    }

    @Override
    public boolean hasUsableModel(@Nullable String directory) {
        return !models(directory).isEmpty();
    }
}
