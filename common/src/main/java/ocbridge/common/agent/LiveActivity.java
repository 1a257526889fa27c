package ocbridge.common.agent;

/** Shows what a running turn is doing. */
public interface LiveActivity extends Ability {
    Activity peek(Session session);
}
