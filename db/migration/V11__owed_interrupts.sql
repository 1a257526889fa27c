-- Set when a turn ends before OpenCode has confirmed its stop. Until this time, its session is owed an interrupt.
ALTER TABLE turn ADD COLUMN IF NOT EXISTS interrupt_until TIMESTAMP WITH TIME ZONE;
CREATE INDEX IF NOT EXISTS turn_by_owed_interrupt ON turn (interrupt_until);
