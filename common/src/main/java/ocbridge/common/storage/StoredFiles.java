package ocbridge.common.storage;

import java.util.Optional;
import org.jdbi.v3.core.Jdbi;

/** The {@code stored_file} table, which only PostgreSQL has. Each call has a connection of its own. */
public record StoredFiles(Postgres postgres) {
    /** Empty too before the first migration. */
    public Optional<String> read(String name) {
        return postgres.explained(() -> Jdbi.create(postgres.source())
                .withHandle(connection -> connection
                                .select("SELECT to_regclass('stored_file') IS NULL")
                                .mapTo(boolean.class)
                                .one()
                        ? Optional.empty()
                        : connection
                                .select("SELECT content FROM stored_file WHERE name = ?", name)
                                .mapTo(String.class)
                                .findOne()));
    }

    public void write(String name, String content) {
        Fence.await();
        postgres.explained(() -> Jdbi.create(postgres.source())
                .withHandle(connection -> connection.execute(
                        "MERGE INTO stored_file f USING (SELECT ? AS name, ? AS content) AS given ON f.name = given.name WHEN MATCHED THEN UPDATE SET content = given.content WHEN NOT MATCHED THEN INSERT VALUES (given.name, given.content)",
                        name,
                        content)));
    }
}
