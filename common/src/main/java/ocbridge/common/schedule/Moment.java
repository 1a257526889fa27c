package ocbridge.common.schedule;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Formattable;
import java.util.Formatter;
import java.util.Locale;

/** A time that a sentence writes out in its reader's language. */
record Moment(Instant instant, ZoneId zone) implements Formattable {
    @Override
    public void formatTo(Formatter formatter, int flags, int width, int precision) {
        String at = Locale.FRENCH.equals(formatter.locale()) ? "à" : "at";
        formatter.format("%1$tA %1$te %1$tB %1$tY %2$s %1$tR (%3$s)", instant.atZone(zone), at, zone.getId());
    }
}
