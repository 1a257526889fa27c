import type { Terminal } from "@xterm/xterm";
import { call, explain } from "../page/calls.ts";
import { emit } from "../page/events.ts";
import { say } from "../page/language.ts";
import { toast } from "../page/toast.ts";
import { Connection, Dismissal } from "./connection.ts";
import { KeyBar } from "./keys.ts";
import { openScreen } from "./screen.ts";

const MAX_PASTE_BYTES = 1_000_000;
const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 10_000;
/** After Enter, output that has paused for this long is taken for a command that has ended. */
const SETTLED_MS = 700;

/** The Terminal tab: a screen, a notice while no shell is behind it, and a phone's extra keys. */
export class TerminalPane {
  readonly #target: HTMLElement;
  readonly #base: string;
  readonly #screen: Terminal;
  readonly #notice = document.createElement("p");
  #connection: Connection | undefined;
  #retryMs = FIRST_RETRY_MS;

  constructor(target: HTMLElement, base: string) {
    this.#target = target;
    this.#base = base;
    this.#notice.className = "terminal-notice";
    this.#notice.setAttribute("role", "status");
    const holder = Object.assign(document.createElement("div"), { className: "terminal-screen" });
    target.replaceChildren(this.#notice, holder);
    this.#screen = openScreen(holder);
    const keys = new KeyBar(this.#screen);
    target.append(keys.element);
    this.#screen.onData((typed) => this.#type(new TextEncoder().encode(keys.modify(typed))));
    this.#screen.onBinary((bytes) => this.#type(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))));
    this.#screen.onResize(() => this.#connection?.resize());
    announceFileChanges(this.#screen);
  }

  focus(): void {
    this.#screen.focus();
  }

  /** Shows this conversation's shell, which the server starts unless it runs. */
  async open(): Promise<void> {
    this.#show("connecting", say("Connecting…", "Connexion…"));
    try {
      const url = `${this.#base}/terminal?columns=${this.#screen.cols}&rows=${this.#screen.rows}`;
      const opened: { socket: string } = await (await call(url, new URLSearchParams())).json();
      this.#connect(opened.socket);
    } catch (failure) {
      this.#show("closed", explain(failure), say("Retry", "Réessayer"));
    }
  }

  #connect(path: string): void {
    const onLive = () => {
      this.#retryMs = FIRST_RETRY_MS;
      this.#show("live", "");
    };
    this.#connection = new Connection(path, this.#screen, onLive, (code) => this.#onClose(path, code));
  }

  #onClose(path: string, code: number): void {
    if (code === Dismissal.ended) {
      this.#show("closed", say("The shell has ended.", "Le shell est terminé."), say("New shell", "Nouveau shell"));
    } else if (code === Dismissal.shownElsewhere) {
      const text = say("This terminal is shown in another tab.", "Ce terminal est affiché dans un autre onglet.");
      this.#show("closed", text, say("Show it here", "L’afficher ici"));
    } else if (code === Dismissal.tooMuchInput) {
      const text = say(
        "The program is not reading its input, so some was dropped.",
        "Le programme ne lit pas sa saisie\u00a0: une partie est perdue.",
      );
      this.#show("closed", text, say("Continue", "Continuer"));
    } else if (code === Dismissal.notSignedIn) {
      this.#show("closed", say("Sign in again.", "Reconnectez-vous."), say("Retry", "Réessayer"));
    } else {
      this.#show("connecting", say("The terminal is cut off. Reconnecting…", "Le terminal est coupé. Reconnexion…"));
      setTimeout(() => this.#connect(path), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, MAX_RETRY_MS);
    }
  }

  #type(keys: Uint8Array<ArrayBuffer>): void {
    if (keys.length > MAX_PASTE_BYTES) {
      toast(say("The terminal takes at most 1 MB at once.", "Le terminal accepte au plus 1\u00a0Mo à la fois."));
    } else {
      this.#connection?.type(keys);
    }
  }

  /** An action gets a button that opens the shell again. */
  #show(state: "connecting" | "live" | "closed", text: string, action?: string): void {
    this.#target.dataset.state = state;
    this.#notice.hidden = state === "live";
    this.#notice.replaceChildren(text);
    if (!action) return;
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: action });
    button.addEventListener("click", () => {
      this.focus();
      void this.open();
    });
    this.#notice.append(button);
  }
}

/** A command may have changed the files that the tree and the preview show. */
function announceFileChanges(screen: Terminal): void {
  let entered = false;
  let timer = 0;
  screen.onData((typed) => {
    entered ||= typed.includes("\r");
  });
  screen.onWriteParsed(() => {
    if (!entered) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      entered = false;
      emit("files-changed", null);
    }, SETTLED_MS);
  });
}
