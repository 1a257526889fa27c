package ocbridge.console.page;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import ocbridge.common.action.SessionTable;
import ocbridge.common.concurrent.Scheduler;
import ocbridge.common.turn.DailyUsage;
import ocbridge.console.Parameters;
import ocbridge.console.Words;
import ocbridge.console.api.Health;
import ocbridge.console.live.Fragment;
import ocbridge.console.live.LivePages;
import ocbridge.console.live.Rendering;

/** The front page: the state of each part, the chart and the session table. */
public record OverviewRoutes(SessionTable table, DailyUsage dailyUsage, Scheduler scheduler, Health health, LivePages pages) {
    private static final int PAGE_SIZE = 25;
    private static final int DAYS = 14;

    public record View(
            Health.Report health,
            List<DailyUsage.Day> days,
            List<SessionTable.Entry> rows,
            String search,
            int page,
            boolean hasMore,
            Instant now) {
        public String query(int toPage) {
            return "?search=" + Formats.encode(search) + "&page=" + toPage;
        }

        /** From 0 to 100, against the highest day. */
        public long height(DailyUsage.Day day, ToDoubleFunction<DailyUsage.Day> measure) {
            double highest = days.stream().mapToDouble(measure).max().orElse(0);
            return highest == 0 ? 0 : (long) Math.ceil(100 * measure.applyAsDouble(day) / highest);
        }

        public double total(ToDoubleFunction<DailyUsage.Day> measure) {
            return days.stream().mapToDouble(measure).sum();
        }
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/", context -> Pages.render(context, "overview", view(context)));
        routes.get("/ui/overview", context -> Pages.render(context, "overviewLive", view(context)));
        routes.get("/ui/overview/events", context -> {
            Words words = Words.of(context);
            String search = Parameters.query(context, "search");
            int page = page(context);
            pages.stream(context, () -> {
                String html = Pages.html("overviewMain", words, Map.of("view", view(search, page)));
                return new Rendering(List.of(Fragment.of("live", html)), Duration.ofMinutes(1));
            });
        });
    }

    private static int page(Context context) {
        return Math.min(Math.max(1, Parameters.number(context, "page", 1)), Integer.MAX_VALUE / PAGE_SIZE);
    }

    private View view(Context context) {
        return view(Parameters.query(context, "search"), page(context));
    }

    private View view(String search, int page) {
        List<SessionTable.Entry> rows = table.entries(search, PAGE_SIZE + 1, (page - 1) * PAGE_SIZE);
        return new View(
                health.check(),
                dailyUsage.latest(DAYS),
                rows.stream().limit(PAGE_SIZE).toList(),
                search,
                page,
                rows.size() > PAGE_SIZE,
                scheduler.now());
    }
}
