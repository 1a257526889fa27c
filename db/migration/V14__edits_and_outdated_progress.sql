-- A message that was not addressed to the bot, and the one edit that made it count.
ALTER TABLE matrix_inbox ADD COLUMN IF NOT EXISTS ignored BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE matrix_inbox ADD COLUMN IF NOT EXISTS counted_as VARCHAR(300);

-- Withdrawn after a first try, which may still be on its way. It gets no other.
ALTER TABLE matrix_outbox ADD COLUMN IF NOT EXISTS outdated BOOLEAN NOT NULL DEFAULT FALSE;
