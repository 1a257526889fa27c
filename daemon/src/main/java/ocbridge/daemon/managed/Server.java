package ocbridge.daemon.managed;

import ocbridge.common.settings.Secret;
import okhttp3.HttpUrl;

/** One run of {@code opencode serve}: all that the next daemon needs to adopt it. */
record Server(ProcessIdentity process, int port, Secret password, String workspace) {
    static final String HOST = "127.0.0.1";

    HttpUrl url() {
        return new HttpUrl.Builder().scheme("http").host(HOST).port(port).build();
    }
}
