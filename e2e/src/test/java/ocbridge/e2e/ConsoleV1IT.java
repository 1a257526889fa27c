package ocbridge.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ConsoleV1IT extends ConsoleIT {
    private final OpenCodeServer openCode =
            OpenCodeServer.start(Shared.RIG, OpenCodeRelease.V1, ShellRule.ALLOW, Shared.MODEL);

    @Override
    OpenCodeServer openCode() {
        return openCode;
    }

    @Override
    String pathField() {
        return "filePath";
    }

    @AfterAll
    void stopOpenCode() {
        openCode.close();
    }

    @Test
    void thePlanIsShown() {
        startConversation();
        send(
                "@tool todowrite {\"todos\": [{\"content\": \"Dig\", \"status\": \"in_progress\", \"priority\": \"high\"}]}");

        assertThat(page.locator("#plan li")).hasText("Dig");
        awaitIdle();
    }
}
