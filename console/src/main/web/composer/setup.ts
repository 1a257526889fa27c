import { call } from "../page/calls.ts";
import { base } from "./elements.ts";

/** The conversation's choices and the daemon's limits. An empty model or agent is left to the agent. */
export interface Setup {
  model: string;
  agent: string;
  backend: string;
  offersBackends: boolean;
  maxFiles: number;
  maxFileBytes: number;
  maxFileSize: string;
}

let last: Setup | null = null;

export async function fetchSetup(): Promise<Setup> {
  const setup: Setup = await (await call(`${base}/composer`)).json();
  last = setup;
  return setup;
}

/** Null until the daemon has answered. */
export function lastSetup(): Setup | null {
  return last;
}
