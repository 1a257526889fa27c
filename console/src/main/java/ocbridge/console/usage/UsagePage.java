package ocbridge.console.usage;

import io.javalin.config.RoutesConfig;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import ocbridge.common.action.Accounting;
import ocbridge.common.actor.Actor;
import ocbridge.common.budget.UsageReport;
import ocbridge.common.request.AuditLog;
import ocbridge.console.Parameters;
import ocbridge.console.page.Pages;

public record UsagePage(Accounting accounting) {
    private static final int ON_A_PAGE = 50;
    public static final int MAX_IN_A_CALL = 500;

    /** @param older what to ask for as {@code before}; 0 if this page has the oldest */
    public record View(UsageReport report, List<AuditLog.Entry> decisions, long older, ZoneId zone) {
        public String when(AuditLog.Entry entry) {
            return DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss")
                    .format(Instant.parse(entry.at()).atZone(zone));
        }
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/usage", context -> {
            List<AuditLog.Entry> decisions =
                    accounting.audit().page(Parameters.number(context, "before", 0), ON_A_PAGE);
            Pages.render(
                    context,
                    "usage",
                    new View(
                            accounting.usage(Actor.ADMIN),
                            decisions,
                            decisions.size() < ON_A_PAGE
                                    ? 0
                                    : decisions.get(ON_A_PAGE - 1).id(),
                            accounting.budgets().spending().zone()));
        });
        routes.get(
                "/api/audit",
                context ->
                        context.json(accounting.audit().page(Parameters.number(context, "before", 0), MAX_IN_A_CALL)));
    }
}
