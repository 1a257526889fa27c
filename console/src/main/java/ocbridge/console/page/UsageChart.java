package ocbridge.console.page;

import java.util.List;
import java.util.function.ToDoubleFunction;
import ocbridge.common.turn.DailyUsage;

/** The figures of the front page's chart. */
public record UsageChart(List<DailyUsage.Day> days) {
    /** From 0 to 100, against the highest day. */
    public long height(DailyUsage.Day day, ToDoubleFunction<DailyUsage.Day> measure) {
        double highest = days.stream().mapToDouble(measure).max().orElse(0);
        return highest == 0 ? 0 : (long) Math.ceil(100 * measure.applyAsDouble(day) / highest);
    }

    public double total(ToDoubleFunction<DailyUsage.Day> measure) {
        return days.stream().mapToDouble(measure).sum();
    }
}
