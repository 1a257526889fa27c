-- The tool call that asks. Once OpenCode no longer lists a request, its call shows whether anybody answered it.
ALTER TABLE request ADD COLUMN IF NOT EXISTS call_message_id VARCHAR;
ALTER TABLE request ADD COLUMN IF NOT EXISTS call_id VARCHAR;

-- These were reported already, and only waited to be closed.
UPDATE request SET closed_at = created_at, ask = NULL, answers = NULL, reason = NULL
WHERE closed_at IS NULL AND resolution = 'ELSEWHERE';

-- An away run's approvals that are still on their way were given without knowing for sure where the command runs.
UPDATE request
SET resolution = 'DENIED', reason = 'The bridge was upgraded before this was approved. Make the same call again.'
WHERE closed_at IS NULL AND resolution = 'ALLOWED' AND conversation_id IN (SELECT id FROM away_run);
