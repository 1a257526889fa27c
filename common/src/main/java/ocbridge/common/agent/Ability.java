package ocbridge.common.agent;

/** Something that only some agents can do. Ask {@link Agent#ability} for it. Times are on the agent's clock. */
public interface Ability {}
