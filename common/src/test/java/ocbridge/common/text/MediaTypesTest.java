package ocbridge.common.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class MediaTypesTest {
    @Test
    void imagesAreKnownByTheirFirstBytes() throws IOException {
        for (String format : List.of("png", "jpeg", "gif")) {
            var file = new ByteArrayOutputStream();
            ImageIO.write(new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB), format, file);
            assertThat(MediaTypes.of(file.toByteArray())).contains("image/" + format);
        }
        assertThat(MediaTypes.of("RIFF$\0\0\0WEBPVP8 ".getBytes(UTF_8))).contains("image/webp");
    }

    @Test
    void utf8IsTextWhateverItBeginsWith() {
        for (String text : List.of("été 😀\r\n", "\ufeffa", "<svg/>", "GIF89a is a format")) {
            assertThat(MediaTypes.of(text.getBytes(UTF_8))).contains("text/plain");
        }
    }

    @Test
    void anythingElseHasNoType() {
        assertThat(MediaTypes.of(new byte[0])).isEmpty();
        assertThat(MediaTypes.of("été".getBytes(ISO_8859_1))).isEmpty();
        assertThat(MediaTypes.of("text".getBytes(UTF_16))).isEmpty();
        assertThat(MediaTypes.of("RIFF$\0\0\0WAVE".getBytes(UTF_8))).isEmpty();
    }
}
