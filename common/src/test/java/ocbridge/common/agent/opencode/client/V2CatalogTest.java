package ocbridge.common.agent.opencode.client;

import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.getRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.matchingJsonPath;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.postRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.urlPathEqualTo;
import static com.github.tomakehurst.wiremock.stubbing.Scenario.STARTED;

import com.github.tomakehurst.wiremock.client.ScenarioMappingBuilder;
import ocbridge.common.CoreFixture;
import ocbridge.common.agent.SessionSetup;
import ocbridge.common.agent.ToolPolicy;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A folder whose plugins are still loading. The answers are those of 2.1.2, cut down to what is read. */
class V2CatalogTest {
    private static final SessionSetup ASK_FIRST = CoreFixture.setup(new ToolPolicy.AskFirst());
    private static final String ALLOW_ALL = """
            {"action": "*", "resource": "*", "effect": "allow"}""";
    private static final String DENY_SHELL = """
            {"action": "shell", "resource": "*", "effect": "deny"}""";

    @AutoClose
    private final Replay replay = new Replay("v2");

    @Test
    void anOlderReleaseIsAskedForItsRulesOnlyOnceTheUsersDenialsAreAmongThem() {
        replay.play("plain");
        replay.server.stubFor(get("/api/info").willReturn(okJson("{\"version\": \"2.1.2\"}")));
        replay.server.stubFor(list("/api/plugin", STARTED, "").willSetStateTo("loaded"));
        replay.server.stubFor(list("/api/agent", STARTED, agentWith(ALLOW_ALL)));
        replay.server.stubFor(list("/api/plugin", "loaded", "{\"id\": \"opencode.tool.input.repair\"}"));
        replay.server.stubFor(list("/api/agent", "loaded", agentWith(ALLOW_ALL + "," + DENY_SHELL)));

        replay.client.createSession("Café", "/workspace", ASK_FIRST);

        replay.server.verify(2, getRequestedFor(urlPathEqualTo("/api/plugin")));
        replay.server.verify(postRequestedFor(urlPathEqualTo("/api/session"))
                .withRequestBody(matchingJsonPath("$.permissions[?(@.action == 'shell' && @.effect == 'deny')]")));
    }

    @Test
    void aReleaseThatWaitsByItselfCostsAPromptNoFurtherCall() {
        replay.play("plain");

        replay.client.createSession("Café", "/workspace", ASK_FIRST);

        replay.server.verify(1, getRequestedFor(urlPathEqualTo("/api/agent")));
        replay.server.verify(0, getRequestedFor(urlPathEqualTo("/api/plugin")));
    }

    private static ScenarioMappingBuilder list(String route, String state, String items) {
        return get(urlPathEqualTo(route))
                .inScenario("plugins")
                .whenScenarioStateIs(state)
                .willReturn(okJson("{\"data\": [" + items + "]}"));
    }

    private static String agentWith(String rules) {
        return "{\"id\": \"build\", \"permissions\": [" + rules + "]}";
    }
}
