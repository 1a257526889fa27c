package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.server.OpenCodeRelease;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SessionCommandsV1IT extends SessionCommandsIT {
    @Override
    OpenCodeRelease release() {
        return OpenCodeRelease.V1;
    }

    @Test
    void aSubtaskWhoseShellWouldNotAskIsRefused() {
        assertThat(chat.provokeNotice("!run review")).contains("without your approval");
    }
}
