package ocbridge.common.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import javax.imageio.ImageIO;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImageSizeTest {
    private static final ImageSize SIZE = new ImageSize(300, 20);

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpeg", "gif"})
    void readsWhatTheJdkWritesAndSurvivesACut(String format) throws IOException {
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(300, 20, BufferedImage.TYPE_INT_RGB), format, data);

        assertThat(ImageSize.of("image/" + format, data.toByteArray())).contains(SIZE);
        assertThat(ImageSize.of("image/" + format, Arrays.copyOf(data.toByteArray(), 8)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "56503820" + "00000000" + "0000009d012a" + "2c01" + "1400",
                "5650384c" + "00000000" + "2f" + "2bc10400",
                "56503858" + "0a000000" + "00000000" + "2b0100" + "130000"
            })
    void readsEachKindOfWebp(String firstChunk) {
        byte[] head = HexFormat.of().parseHex("524946460000000057454250" + firstChunk);

        assertThat(ImageSize.of("image/webp", head)).contains(SIZE);
    }
}
