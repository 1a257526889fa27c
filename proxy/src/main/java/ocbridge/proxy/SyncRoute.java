package ocbridge.proxy;

import io.javalin.http.Context;
import java.time.Duration;
import ocbridge.common.turtle.TurtleControl;
import ocbridge.common.turtle.TurtleLink;
import org.jspecify.annotations.Nullable;

/**
 * The route on which a turtle takes orders.
 *
 * @param turtles null if that is switched off
 */
record SyncRoute(@Nullable TurtleControl turtles, TurtleAuthenticator authenticator, int maxBodyBytes) {
    void sync(Context context) {
        Caller caller = authenticator.authenticate(context);
        TurtleLink link = require(turtles).link();
        Duration wait = JobRoutes.waitOf(context);
        RequestFields fields = RequestFields.read(context, maxBodyBytes);
        String last = fields.node("last").asText("0");
        if (!last.matches("\\d{1,15}")) {
            throw RequestFields.invalid("last must be a whole number, 0 or more.");
        }
        TurtleLink.Sync sync = new TurtleLink.Sync(
                fields.text("key")
                        .filter(key -> key.matches("[\\w-]{16,64}"))
                        .orElseThrow(() -> RequestFields.invalid("key must be 16 to 64 letters, digits or dashes.")),
                fields.node("name"),
                fields.node("serving").asBoolean(),
                Long.parseLong(last),
                fields.node("state"),
                fields.node("report"));
        context.future(() -> link.sync(caller.owner(), sync, wait).thenAccept(context::json));
    }

    static TurtleControl require(@Nullable TurtleControl turtles) {
        if (turtles == null) {
            throw new ApiError(
                    ErrorCode.NOT_FOUND, "The agent may not drive turtles; the admin can set TURTLE_ACTIONS=on.");
        }
        return turtles;
    }
}
