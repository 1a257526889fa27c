package ocbridge.common.agent;

/** Says how full a session's context is. */
public interface ContextUse extends Ability {
    /** @param size 0 if it is not known */
    record Tokens(long used, long size) {
        public static final Tokens NONE = new Tokens(0, 0);
    }

    Tokens contextOf(Session session);
}
