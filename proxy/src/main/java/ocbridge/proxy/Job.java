package ocbridge.proxy;

import ocbridge.common.agent.SessionId;
import ocbridge.common.turn.TurnId;
import ocbridge.proxy.screen.Charset;

/** A turtle's turn, under an id that cannot be guessed. */
record Job(String id, TurnId turn, SessionId session, String promptHash, Charset charset) {}
