package ocbridge.proxy;

/** Whoever holds one token, and what they may spend. */
record Caller(String owner, int promptsPerMinute, int turnsAtOnce) {}
