package ocbridge.common.actor;

import java.util.Optional;
import ocbridge.common.storage.Row;

/**
 * Who prompts, stops or decides. It is stored with each turn and each decision.
 *
 * @param name a Matrix id or a token's name. For an away run, who started it; otherwise empty
 */
public record Actor(Kind kind, String name) {
    public static final Actor ADMIN = new Actor(Kind.ADMIN, "");
    public static final Actor AWAY_POLICY = new Actor(Kind.AWAY_RUN, "");
    public static final Actor BRIDGE = new Actor(Kind.BRIDGE, "");

    /** The names are stored. */
    public enum Kind {
        /** An owner: someone in {@code ALLOWED_MXID}. */
        MATRIX_USER,
        /** Someone in {@code MEMBER_MXID}. */
        MATRIX_MEMBER,
        /** Whoever holds the admin token: the console, a script or the command line. */
        ADMIN,
        TURTLE_TOKEN,
        AWAY_RUN,
        /** The daemon itself, as when it stops the turns of a room that it has left. */
        BRIDGE
    }

    public static Actor matrixUser(String id) {
        return new Actor(Kind.MATRIX_USER, id);
    }

    public static Actor matrixMember(String id) {
        return new Actor(Kind.MATRIX_MEMBER, id);
    }

    public boolean isMember() {
        return kind == Kind.MATRIX_MEMBER;
    }

    public boolean isMatrixUser() {
        return kind == Kind.MATRIX_USER || isMember();
    }

    public static Actor turtleToken(String name) {
        return new Actor(Kind.TURTLE_TOKEN, name);
    }

    public static Actor awayRunOf(Actor starter) {
        return new Actor(Kind.AWAY_RUN, starter.label());
    }

    /** Empty for a row from the first release, and for a change that had no actor. */
    public static Optional<Actor> read(Row row) {
        return row.optionalText("actor_kind").map(kind -> new Actor(Kind.valueOf(kind), row.text("actor_name")));
    }

    public String label() {
        return switch (kind) {
            case MATRIX_USER, MATRIX_MEMBER -> name;
            case ADMIN -> "admin";
            case TURTLE_TOKEN -> "token " + name;
            case AWAY_RUN -> name.isEmpty() ? "away policy" : name + " (away)";
            case BRIDGE -> "ocbridge";
        };
    }
}
