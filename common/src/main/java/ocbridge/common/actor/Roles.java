package ocbridge.common.actor;

import java.util.Optional;
import java.util.Set;

/** The Matrix ids that the settings let in. */
public record Roles(Set<String> owners, Set<String> members) {
    public static final Roles NOBODY = new Roles(Set.of(), Set.of());

    /** One who acted earlier, with the role that they have now. Empty if they have none. */
    public Optional<Actor> present(Actor actor) {
        if (!actor.isMatrixUser()) {
            return Optional.of(actor);
        }
        if (owners.contains(actor.name())) {
            return Optional.of(Actor.matrixUser(actor.name()));
        }
        return Optional.of(actor.name()).filter(members::contains).map(Actor::matrixMember);
    }
}
