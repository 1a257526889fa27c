-- A room's threads are found by a range of addresses, which needs H2's order: that of the characters' codes.
ALTER TABLE conversation ALTER COLUMN address TYPE VARCHAR(600) COLLATE "C";

-- Each daemon that becomes the active one raises the term. One that finds another term than its own was replaced.
CREATE TABLE daemon_term (
  id   INTEGER PRIMARY KEY CHECK (id = 1),
  term BIGINT NOT NULL
);
INSERT INTO daemon_term VALUES (1, 0);

-- What H2 leaves to small files in DATA_DIR, under the same names.
CREATE TABLE stored_file (
  name    VARCHAR(100) PRIMARY KEY,
  content VARCHAR NOT NULL
);
