package ocbridge.common.storage;

import java.util.Arrays;
import java.util.List;
import ocbridge.common.settings.SetupException;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;

/** @param where ends the words "The database" */
record Migrations(Flyway flyway, String where) {
    /** @throws SetupException if a newer release has written it */
    boolean arePending() {
        return !states().stream().allMatch(MigrationState.SUCCESS::equals);
    }

    void apply() {
        List<MigrationState> states = states();
        if (states.contains(MigrationState.FAILED)) {
            // Left by a full disk. Every migration can be run again.
            flyway.repair();
        }
        if (!states.stream().allMatch(MigrationState.SUCCESS::equals)) {
            flyway.migrate();
        }
    }

    /** The row that records the making of a schema is no migration. */
    private List<MigrationState> states() {
        List<MigrationState> states = Arrays.stream(flyway.info().all())
                .filter(row -> row.getVersion() != null)
                .map(MigrationInfo::getState)
                .toList();
        if (states.contains(MigrationState.FUTURE_SUCCESS) || states.contains(MigrationState.FUTURE_FAILED)) {
            throw new SetupException(
                    "The database " + where
                            + " was written by a newer release of ocbridge, and was left as it is. Run that release or a later one, or restore a backup made by this one.");
        }
        return states;
    }
}
