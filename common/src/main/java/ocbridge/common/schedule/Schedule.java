package ocbridge.common.schedule;

import java.time.Instant;

/** What somebody typed after {@code !schedule}, understood. */
record Schedule(Recurrence recurrence, Instant first, String prompt) {}
