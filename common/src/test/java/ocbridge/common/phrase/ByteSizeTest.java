package ocbridge.common.phrase;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ByteSizeTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "5000000|5 MB|5 Mo",
                "50000000|50 MB|50 Mo",
                "1599999|1.5 MB|1,5 Mo",
                "100000|100 kB|100 ko",
                "999|999 bytes|999 octets"
            })
    void aSizeIsReadInItsLargestUnit(long bytes, String english, String french) {
        assertThat(ByteSize.of(bytes, Language.EN)).isEqualTo(english);
        assertThat(ByteSize.of(bytes, Language.FR)).isEqualTo(french);
    }
}
