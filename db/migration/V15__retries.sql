-- The admin's prompt, kept until its turn has ended well, so that a failed one can be sent again. Its files stay with it.
CREATE TABLE IF NOT EXISTS turn_retry (
    turn_id         BIGINT PRIMARY KEY REFERENCES turn (id) ON DELETE CASCADE,
    prompt          VARCHAR NOT NULL,
    -- The cause in a few words. Null until the turn has failed.
    detail          VARCHAR
);
