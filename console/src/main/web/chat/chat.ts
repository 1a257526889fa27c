import "../composer/composer.ts";
import "../thread/thread.ts";
import "../workspace/workspace.ts";
import "../page/forms.ts";
import { keepLive } from "../live/live.ts";
import { element } from "../page/dom.ts";

keepLive();

const thread = element("thread", HTMLElement);
thread.scrollTop = thread.scrollHeight;
