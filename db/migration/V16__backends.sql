-- Each session belongs to a backend. Those stored before this are OpenCode's. The column means nothing without a session.
ALTER TABLE conversation ADD COLUMN IF NOT EXISTS backend VARCHAR(32) NOT NULL DEFAULT 'opencode';
ALTER TABLE turn ADD COLUMN IF NOT EXISTS backend VARCHAR(32) NOT NULL DEFAULT 'opencode';
ALTER TABLE request ADD COLUMN IF NOT EXISTS backend VARCHAR(32) NOT NULL DEFAULT 'opencode';

-- The backend of the next session, to which the chosen model, agent and project belong. Null until there is one.
ALTER TABLE conversation ADD COLUMN IF NOT EXISTS chosen_backend VARCHAR(32);
UPDATE conversation SET chosen_backend = 'opencode'
WHERE chosen_backend IS NULL
  AND (session_id IS NOT NULL OR model IS NOT NULL OR agent IS NOT NULL OR project IS NOT NULL);
