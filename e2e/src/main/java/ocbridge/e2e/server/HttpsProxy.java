package ocbridge.e2e.server;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ocbridge.e2e.rig.Installed;
import ocbridge.e2e.rig.Ports;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.rig.Unchecked;

/** nginx before a console, with the sample in {@code deploy} and a self-signed certificate. */
public final class HttpsProxy extends Server {
    private static final String CONFIGURATION = """
            daemon off;
            master_process off;
            pid nginx.pid;
            events {}
            http {
                access_log off;
                client_body_temp_path body;
                proxy_temp_path proxy;
                fastcgi_temp_path fastcgi;
                uwsgi_temp_path uwsgi;
                scgi_temp_path scgi;
                server {
                    listen 127.0.0.1:%d ssl http2;
                    ssl_certificate certificate.pem;
                    ssl_certificate_key key.pem;
                    %s
                }
            }
            """;
    private static final String MAKE_CERTIFICATE = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
            + " -nodes -days 1 -subj /CN=127.0.0.1 -keyout key.pem -out certificate.pem";

    private final Path folder;

    HttpsProxy(Rig rig, String consoleUrl) {
        super(rig);
        folder = rig.folder("nginx");
        Rig.Finished made = rig.run(rig.command(folder, Map.of(), List.of(MAKE_CERTIFICATE.split(" "))), "");
        if (made.status() != 0) {
            throw new IllegalStateException("openssl failed: " + made.errors());
        }
        String sample = Unchecked.get(() -> Files.readString(Installed.inProject("deploy/nginx-console.conf")));
        String configuration = CONFIGURATION.formatted(port, sample.replace("http://127.0.0.1:8788", consoleUrl));
        Unchecked.run(() -> Files.writeString(folder.resolve("nginx.conf"), configuration));
    }

    public String httpsUrl() {
        return "https://127.0.0.1:" + port;
    }

    @Override
    ProcessBuilder command() {
        String nginx = Installed.tool("bin/nginx").toString();
        return rig.command(folder, Map.of(), List.of(nginx, "-p", folder + "/", "-c", "nginx.conf", "-e", "stderr"));
    }

    /** It writes this file once it listens. */
    @Override
    boolean isReady() {
        return Files.exists(folder.resolve("nginx.pid")) && !Ports.isFree(port);
    }
}
