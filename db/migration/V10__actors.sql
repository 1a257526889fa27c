-- Who prompted, and who decided. Null in older rows, and where nobody did, as with a timeout.
ALTER TABLE turn ADD COLUMN IF NOT EXISTS actor_kind VARCHAR(16);
ALTER TABLE turn ADD COLUMN IF NOT EXISTS actor_name VARCHAR(300);
ALTER TABLE request ADD COLUMN IF NOT EXISTS actor_kind VARCHAR(16);
ALTER TABLE request ADD COLUMN IF NOT EXISTS actor_name VARCHAR(300);
