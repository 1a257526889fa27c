package ocbridge.console.server;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.router.EndpointNotFound;
import java.util.function.Function;
import ocbridge.common.budget.BudgetSpent;
import ocbridge.common.failure.BridgeException;
import ocbridge.common.failure.Failure;
import ocbridge.common.phrase.Declined;
import ocbridge.common.phrase.Language;
import ocbridge.common.settings.SetupException;
import ocbridge.common.workspace.FileRefusal;
import ocbridge.console.Parameters;
import ocbridge.console.Refusal;
import ocbridge.console.page.Pages;
import org.eclipse.jetty.http.HttpException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers a call that failed: with a page if a person opened the address, and otherwise with JSON. */
final class ErrorResponses {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorResponses.class);

    private ErrorResponses() {}

    static void addTo(RoutesConfig routes) {
        add(routes, Refusal.class, refusal -> refusal);
        add(routes, BridgeException.class, failure -> Refusal.of(failure.failure()));
        add(routes, FileRefusal.class, Refusal::of);
        add(routes, BudgetSpent.class, failure -> new Refusal(429, failure.in(Language.EN), failure.in(Language.FR)));
        add(routes, Declined.class, failure -> new Refusal(400, failure.in(Language.EN), failure.in(Language.FR)));
        add(routes, SetupException.class, failure -> new Refusal(400, requireNonNull(failure.getMessage())));
        add(routes, JsonProcessingException.class, failure -> new Refusal(400, "The body is not the JSON expected."));
        add(
                routes,
                EndpointNotFound.class,
                failure -> new Refusal(404, "Nothing is at that address.", "Il n’y a rien à cette adresse."));
        add(routes, Exception.class, ErrorResponses::unexpected);
    }

    private static <E extends Exception> void add(RoutesConfig routes, Class<E> type, Function<E, Refusal> refusal) {
        routes.exception(type, (failure, context) -> answer(refusal.apply(failure), context));
    }

    private static Refusal unexpected(Exception failure) {
        if (failure instanceof HttpException unread) {
            return new Refusal(
                    unread.getCode(),
                    "The body is too long, or did not arrive whole.",
                    "L’envoi est trop long, ou n’est pas arrivé en entier.");
        }
        LOG.error("A call to the console failed", failure);
        return Refusal.of(new Failure(Failure.Kind.INTERNAL));
    }

    private static void answer(Refusal refusal, Context context) {
        if (Parameters.wantsPage(context)) {
            Pages.render(context.status(refusal.status()), "error", refusal);
        } else {
            refusal.answer(context);
        }
    }
}
