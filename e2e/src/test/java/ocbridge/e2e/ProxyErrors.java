package ocbridge.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import ocbridge.e2e.rig.Http;

final class ProxyErrors {
    private ProxyErrors() {}

    /** Also checks the shape that every error of the turtle API has. */
    static void assertError(Http.Response response, int status, String code) {
        assertThat(response.status()).as(response.body()).isEqualTo(status);
        assertThat(response.field("error")).isEqualTo(code);
        assertThat(response.field("code")).isEqualTo(code);
        assertThat(response.field("message")).isNotBlank();
        assertThat(response.headers().firstValue("x-request-id")).isPresent();
    }
}
