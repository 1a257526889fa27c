package ocbridge.proxy;

import ocbridge.common.actor.Actor;

/** Whoever holds one token, and what they may spend. */
record Caller(String owner, Actor actor, int promptsPerMinute, int turnsAtOnce) {}
