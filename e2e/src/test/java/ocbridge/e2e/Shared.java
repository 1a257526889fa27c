package ocbridge.e2e;

import java.util.UUID;
import java.util.function.Supplier;
import ocbridge.e2e.matrix.Account;
import ocbridge.e2e.matrix.Chat;
import ocbridge.e2e.matrix.MatrixUser;
import ocbridge.e2e.matrix.NewRoom;
import ocbridge.e2e.matrix.PlainUser;
import ocbridge.e2e.matrix.SdkUser;
import ocbridge.e2e.model.ScriptedModel;
import ocbridge.e2e.rig.Rig;
import ocbridge.e2e.server.Daemon;
import ocbridge.e2e.server.OpenCodeRelease;
import ocbridge.e2e.server.OpenCodeServer;
import ocbridge.e2e.server.ShellRule;
import ocbridge.e2e.server.Synapse;

/**
 * The servers that all tests share, each started on first use. Tests keep apart by room, by session and by
 * {@link #unique} words. One that stops a server or changes a setting starts its own.
 */
final class Shared {
    static final Rig RIG = new Rig("tests-" + System.getProperty("ocbridge.fork", "1"));
    static final ScriptedModel MODEL = ScriptedModel.start();

    // The most lenient rule, so that any restraint seen is the daemon's.
    private static final Once<OpenCodeServer> OPENCODE =
            new Once<>(() -> OpenCodeServer.start(RIG, OpenCodeRelease.V2, ShellRule.ALLOW, MODEL));
    private static final Once<Synapse> SYNAPSE = new Once<>(() -> Synapse.start(RIG, Synapse.Limits.OFF));
    private static final Once<Account> BOT = new Once<>(() -> synapse().register("bot"));
    private static final Once<PlainUser> PLAIN_USER =
            new Once<>(() -> new PlainUser(synapse().register("plain")));
    private static final Once<Account> SDK_ACCOUNT = new Once<>(() -> synapse().register("signed"));
    private static final Once<SdkUser> SDK_USER = new Once<>(() -> SdkUser.crossSigned(RIG, SDK_ACCOUNT.get()));
    private static final Once<Daemon> DAEMON = new Once<>(() -> newDaemon(bot()).serve());

    /** The two kinds of room, each with the person who creates it. */
    enum RoomKind {
        PLAIN,
        ENCRYPTED;

        MatrixUser user() {
            return this == PLAIN ? plainUser() : sdkUser();
        }

        NewRoom named(String name) {
            return new NewRoom(name, this == ENCRYPTED);
        }

        /** A new room with the shared daemon's bot in it. */
        Chat open() {
            daemon();
            return openWith(bot());
        }

        Chat openWith(Account bot) {
            return Chat.open(user(), named(unique("room")), bot);
        }
    }

    private Shared() {}

    static OpenCodeServer openCode() {
        return OPENCODE.get();
    }

    static Synapse synapse() {
        return SYNAPSE.get();
    }

    static Daemon daemon() {
        return DAEMON.get();
    }

    static Account bot() {
        return BOT.get();
    }

    static PlainUser plainUser() {
        return PLAIN_USER.get();
    }

    static SdkUser sdkUser() {
        return SDK_USER.get();
    }

    /** A daemon for turtles alone, on the shared OpenCode, not yet started. */
    static Daemon newDaemon() {
        return Daemon.using(RIG, openCode()).set("POLL_MS", 500);
    }

    /** The same with Matrix, where the two shared people are allowed. */
    static Daemon newDaemon(Account bot) {
        return withMatrix(newDaemon(), bot);
    }

    static Daemon withMatrix(Daemon daemon, Account bot) {
        return daemon.withMatrix(bot, plainUser().account(), SDK_ACCOUNT.get());
    }

    /** A word that no other test uses. */
    static String unique(String stem) {
        return stem + "-" + UUID.randomUUID().toString().substring(0, 8);
    }

    /** Makes its value once. A failure is kept too, so that a server which cannot start costs one wait. */
    private static final class Once<T> {
        private final Supplier<T> make;
        private T value;
        private Throwable failure;

        Once(Supplier<T> make) {
            this.make = make;
        }

        synchronized T get() {
            if (value == null && failure == null) {
                try {
                    value = make.get();
                } catch (RuntimeException | AssertionError e) {
                    failure = e;
                }
            }
            if (failure != null) {
                throw new IllegalStateException("A shared part did not start: " + failure.getMessage(), failure);
            }
            return value;
        }
    }
}
