-- Rooms whose power levels forbid the bot to speak. What it has to say there waits in the outbox.
CREATE TABLE IF NOT EXISTS matrix_muted_room (
  room_id       VARCHAR(300) PRIMARY KEY,
  -- How the console names the room.
  label         VARCHAR NOT NULL
);
