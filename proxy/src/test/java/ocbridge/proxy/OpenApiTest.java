package ocbridge.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import ocbridge.common.text.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenApiTest {
    @TempDir
    Path folder;

    private final JsonNode document;

    OpenApiTest() throws IOException {
        document = Json.read(Files.readString(Path.of("../docs/turtle-api.openapi.json")));
    }

    @Test
    void theDocumentsNameExactlyTheRoutesThatAreServed() throws IOException {
        try (RunningProxy proxy = new RunningProxy(folder, Map.of())) {
            assertThat(document.path("paths")
                            .propertyStream()
                            .flatMap(path -> path.getValue()
                                    .propertyStream()
                                    .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey())))
                    .containsExactlyInAnyOrderElementsOf(proxy.routes());
            assertThat(Files.readString(Path.of("../docs/turtle-api.md"))).contains(proxy.routes());
        }
    }

    @Test
    void theSchemasNameExactlyTheFieldsThatAreSent() {
        assertThat(schema("Status")).isEqualTo(fields(JobStatus.class.getPermittedSubclasses()));
        assertThat(schema("Question")).isEqualTo(fields(JobStatus.Question.class));
        assertThat(schema("Reply")).isEqualTo(fields(TurtleRoutes.AskReply.class));
        assertThat(schema("Accepted")).isEqualTo(fields(TurtleRoutes.Accepted.class));
        assertThat(schema("Error")).isEqualTo(fields(ApiError.Body.class));
        assertThat(Json.strings(document.at("/components/schemas/Code/enum")))
                .containsExactlyInAnyOrderElementsOf(Arrays.stream(ErrorCode.values())
                        .map(ErrorCode::wireName)
                        .toList());
    }

    private Set<String> schema(String name) {
        return document.at("/components/schemas/" + name + "/properties")
                .propertyStream()
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    private static Set<String> fields(Class<?>... records) {
        return Arrays.stream(records)
                .flatMap(type -> Arrays.stream(type.getRecordComponents()))
                .map(field -> field.getName())
                .collect(Collectors.toSet());
    }
}
