package ocbridge.proxy;

import ocbridge.common.actor.Actor;

/** The holder of a token, with that token's limits. */
record Caller(String owner, Actor actor, int promptsPerMinute, int turnsAtOnce) {}
