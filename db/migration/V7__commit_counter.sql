-- One row, which every transaction that writes adds to. DATA_DIR/ocbridge.commits repeats it, so that a database which
-- has gone back in time is noticed. It starts at 1, since 0 stands for a database without this table.
CREATE TABLE IF NOT EXISTS commit_counter (
    id              INTEGER PRIMARY KEY CHECK (id = 1),
    commits         BIGINT NOT NULL
);
INSERT INTO commit_counter (id, commits) SELECT 1, 1 WHERE NOT EXISTS (SELECT 1 FROM commit_counter);
