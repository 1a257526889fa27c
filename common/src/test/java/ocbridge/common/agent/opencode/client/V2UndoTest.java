package ocbridge.common.agent.opencode.client;

import static com.github.tomakehurst.wiremock.client.WireMock.absent;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathEqualTo;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.tomakehurst.wiremock.matching.StringValuePattern;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ocbridge.common.ManualScheduler;
import ocbridge.common.action.Undoing;
import ocbridge.common.actor.Actor;
import ocbridge.common.agent.Backend;
import ocbridge.common.agent.BackendName;
import ocbridge.common.agent.Backends;
import ocbridge.common.agent.Session;
import ocbridge.common.agent.SessionId;
import ocbridge.common.conversation.Choices;
import ocbridge.common.conversation.Conversation;
import ocbridge.common.conversation.ConversationId;
import ocbridge.common.storage.Database;
import ocbridge.common.storage.DatabaseFile;
import ocbridge.common.text.Json;
import ocbridge.common.turn.TurnStore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class V2UndoTest {
    @AutoClose
    private final Replay replay = new Replay("v2");

    @TempDir
    Path folder;

    @Test
    void anotherConversationsSubagentIsAConflictAndOnesOwnAreNot() {
        List<JsonNode> roots = List.of(session("own", null), session("other", null));
        List<JsonNode> all = new ArrayList<>(roots);
        all.addAll(List.of(session("grandchild", "child"), session("child", "own"), session("foreign", "other")));
        stubList(equalTo("null"), roots);
        stubList(absent(), all);
        stubWork("own", "own.py");
        stubWork("child", "child.py");
        stubWork("grandchild", "grandchild.py");
        stubWork("foreign", "foreign.py");
        replay.server.stubFor(get(urlPathEqualTo("/api/session/own")).willReturn(okJson("""
                {"data": {"time": {"updated": 1000}, "revert": {"files": [
                  {"file": "own.py"}, {"file": "child.py"}, {"file": "grandchild.py"}, {"file": "foreign.py"}]}}}""")));

        try (Database database = DatabaseFile.open(folder)) {
            Conversation room = new Conversation(
                    new ConversationId(1),
                    Conversation.Kind.ROOM,
                    "!room",
                    "",
                    "",
                    new Session(new SessionId("own"), "/workspace"),
                    Choices.NONE,
                    0,
                    0,
                    null,
                    Instant.EPOCH,
                    null);
            Undoing undoing = new Undoing(
                    new TurnStore(database, InstantSource.system()),
                    Backends.only(new Backend(
                            BackendName.OPENCODE, replay.client, null, null, List.of(), true, new ManualScheduler())));

            assertThat(undoing.planRedo(Actor.ADMIN, room, false))
                    .isEqualTo(new Undoing.Plan.Conflicts(Set.of("foreign.py")));
        }
    }

    private static JsonNode session(String id, String parent) {
        ObjectNode session = Json.object().put("id", id).put("parentID", parent);
        session.putObject("location").put("directory", "/workspace");
        session.putObject("time").put("updated", 500);
        return session;
    }

    private void stubList(StringValuePattern parent, List<JsonNode> sessions) {
        replay.server.stubFor(get(urlPathEqualTo("/api/session"))
                .withQueryParam("parentID", parent)
                .willReturn(okJson(Json.write(Map.of("data", sessions)))));
    }

    private void stubWork(String session, String file) {
        replay.server.stubFor(
                get(urlPathEqualTo("/api/session/" + session + "/message")).willReturn(okJson("""
                {"data": [{"time": {"completed": 2000}, "snapshot": {"files": ["%s"]}}]}""".formatted(file))));
    }
}
