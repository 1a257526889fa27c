package ocbridge.common.phrase;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** A limit as a person reads it, such as "5 MB" or "1,5 Mo". It is rounded down, so what is over it is over this. */
public final class ByteSize {
    private ByteSize() {}

    public static String of(long bytes, Language language) {
        if (bytes < 1000) {
            return Phrase.SIZE_BYTES.in(language, bytes);
        }
        boolean mega = bytes >= 1_000_000;
        String number = BigDecimal.valueOf(bytes, mega ? 6 : 3)
                .setScale(1, RoundingMode.DOWN)
                .stripTrailingZeros()
                .toPlainString();
        return (mega ? Phrase.SIZE_MEGABYTES : Phrase.SIZE_KILOBYTES)
                .in(language, language == Language.FR ? number.replace('.', ',') : number);
    }
}
