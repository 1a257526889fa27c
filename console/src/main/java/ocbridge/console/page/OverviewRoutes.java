package ocbridge.console.page;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import ocbridge.common.action.SessionTable;
import ocbridge.common.turn.DailyUsage;
import ocbridge.console.Parameters;
import ocbridge.console.Words;
import ocbridge.console.api.HealthWatch;
import ocbridge.console.live.Fragment;
import ocbridge.console.live.LivePages;
import ocbridge.console.live.Rendering;

/** The front page: the state of each part, the chart and the session table. */
public record OverviewRoutes(
        SessionTable table, DailyUsage dailyUsage, HealthWatch health, LivePages pages, boolean hasTurtles) {
    private static final int PAGE_SIZE = 25;
    private static final int DAYS = 14;

    public record View(Listing listing, Rendering rendering, boolean hasTurtles) {}

    public void addTo(RoutesConfig routes) {
        routes.get(
                "/", context -> Pages.render(context, "overview", views(context).get()));
        routes.get("/ui/overview/events", context -> {
            Supplier<View> views = views(context);
            pages.stream(context, () -> views.get().rendering());
        });
    }

    private Supplier<View> views(Context context) {
        Words words = Words.of(context);
        String search = Parameters.query(context, "search");
        int number = Parameters.number(context, "page", 1);
        return () -> view(words, new Listing(search, table.page(search, number, PAGE_SIZE)));
    }

    private View view(Words words, Listing listing) {
        List<Fragment> fragments = new ArrayList<>();
        fragments.add(fragment(words, "summary", "vitals", health.current()));
        fragments.add(fragment(words, "summary", "chart", new UsageChart(dailyUsage.latest(DAYS))));
        fragments.add(fragment(words, "activity", "counts", listing));
        for (SessionTable.Entry row : listing.page().rows()) {
            fragments.add(fragment(words, "rows", "sessionRow", row));
        }
        if (listing.page().rows().isEmpty()) {
            fragments.add(fragment(words, "rows", "noSession", listing));
        }
        fragments.add(fragment(words, "pages", "paging", listing));
        return new View(listing, new Rendering(fragments, HealthWatch.RENEW_WITHIN), hasTurtles);
    }

    private static Fragment fragment(Words words, String parent, String template, Object view) {
        return Fragment.of(parent, Pages.html("overview/" + template, words, Map.of("view", view)));
    }
}
