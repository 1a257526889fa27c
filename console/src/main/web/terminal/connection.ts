import type { Terminal } from "@xterm/xterm";
import { pageKey } from "../page/calls.ts";

/** The close codes of the server's `Viewer.Dismissal`. After any other, the page connects again. */
export const Dismissal = { ended: 4000, shownElsewhere: 4001, tooMuchInput: 4002, notSignedIn: 4003 } as const;

const MESSAGE_BYTES = 16_384;
const ACKNOWLEDGE_BYTES = 16_384;
/** A full reset, which unlike `Terminal.reset` waits its turn behind the output that is not drawn yet. */
const RESET = "\x1bc";

/** One socket between a screen and a shell. `TerminalSocket` describes its messages. */
export class Connection {
  readonly #socket: WebSocket;
  readonly #screen: Terminal;
  #replaying = true;
  #drawn = 0;

  constructor(path: string, screen: Terminal, onLive: () => void, onClose: (code: number) => void) {
    this.#screen = screen;
    this.#socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => this.#tell({ pageKey: pageKey(), columns: screen.cols, rows: screen.rows });
    this.#socket.onclose = (event) => screen.write("", () => onClose(event.code));
    this.#socket.addEventListener("message", () => screen.write(RESET), { once: true });
    this.#socket.addEventListener("message", ({ data }: MessageEvent<ArrayBuffer | string>) => {
      if (typeof data === "string") {
        screen.write("", () => {
          this.#replaying = false;
          onLive();
        });
      } else {
        screen.write(new Uint8Array(data), () => this.#acknowledge(data.byteLength));
      }
    });
  }

  /** Drops what comes during a replay, when the screen answers old queries a second time. */
  type(keys: Uint8Array<ArrayBuffer>): void {
    if (this.#replaying || this.#socket.readyState !== WebSocket.OPEN) return;
    for (let start = 0; start < keys.length; start += MESSAGE_BYTES) {
      this.#socket.send(keys.subarray(start, start + MESSAGE_BYTES));
    }
  }

  resize(): void {
    this.#tell({ columns: this.#screen.cols, rows: this.#screen.rows });
  }

  #acknowledge(bytes: number): void {
    this.#drawn += bytes;
    if (this.#drawn < ACKNOWLEDGE_BYTES) return;
    this.#tell({ drawn: this.#drawn });
    this.#drawn = 0;
  }

  #tell(message: object): void {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
