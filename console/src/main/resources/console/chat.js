// @ts-check
import "./composer.js";
import "./workspace.js";
import { keepLive } from "./live.js";
import { element } from "./page.js";

keepLive();

const thread = element("thread", HTMLElement);
thread.scrollTop = thread.scrollHeight;
