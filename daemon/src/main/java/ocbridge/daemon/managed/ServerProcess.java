package ocbridge.daemon.managed;

import ocbridge.common.settings.Secret;
import okhttp3.HttpUrl;

/**
 * One run of {@code opencode serve}: all that the next daemon needs to adopt it.
 *
 * @param sandbox its {@link Sandbox#fingerprint}, or empty
 */
record ServerProcess(ProcessIdentity process, int port, Secret password, String workspace, String sandbox) {
    static final String HOST = "127.0.0.1";

    HttpUrl url() {
        return new HttpUrl.Builder().scheme("http").host(HOST).port(port).build();
    }

    /** Ending a sandbox kills everything in it, so OpenCode is first asked to shut down cleanly. */
    void end() {
        if (!sandbox.isEmpty()) {
            process.below(Sandbox.WRAPPERS).forEach(ProcessIdentity::end);
        }
        process.end();
    }
}
