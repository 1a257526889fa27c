import { isolateHistory } from "@codemirror/commands";
import { diff, getChunks, unifiedMergeView } from "@codemirror/merge";
import { Compartment, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { explain } from "../page/calls.ts";
import { ABSENT, type DiskFile, readFile, writeFile } from "./disk.ts";
import { editableLines, encodeLike } from "./line-ends.ts";
import { createView } from "./view.ts";

const DIFF_LIMITS = { scanLimit: 5000, timeout: 300 };
const difference = new Compartment();
const docOf = (file: DiskFile) => Text.of(editableLines(file.text));

/** One open file, and how its text stands to the disk's. */
export class Buffer {
  readonly view: EditorView;
  /** What is on the disk, if it changed under unsaved work or was deleted. */
  conflict: DiskFile | undefined;
  private readonly failures = { read: "", save: "" };
  private savedDoc: Text;
  private lastCall = Promise.resolve();

  constructor(
    private readonly base: string,
    readonly path: string,
    private saved: DiskFile,
    private readonly onChange: () => void,
  ) {
    this.savedDoc = docOf(saved);
    this.view = createView(path, this.savedDoc, [
      difference.of([]),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ]);
  }

  get isUnsaved(): boolean {
    return !this.view.state.doc.eq(this.savedDoc);
  }

  /** The cause of a failed save stays for as long as there is something to save. */
  get problem(): string {
    return ((this.isUnsaved || this.conflict) && this.failures.save) || this.failures.read;
  }

  refresh(): Promise<void> {
    return this.inTurn("read", async () => this.compareWith(await readFile(this.base, this.path)));
  }

  /** @param replaced a conflicting version that the user has seen, and chosen to overwrite */
  save(replaced?: DiskFile): Promise<void> {
    return this.inTurn("save", async () => {
      const { text, version } = replaced ?? this.saved;
      const encoded = encodeLike(version === ABSENT ? this.saved.text : text, this.view.state.doc.toJSON());
      const { isSaved, file } = await writeFile(this.base, this.path, encoded, version);
      if (isSaved) this.markSaved(file);
      else this.compareWith(file);
      // Only now, since a difference that appears while the user types must not move the text.
      const first = getChunks(this.view.state)?.chunks[0];
      if (first) this.view.dispatch({ effects: EditorView.scrollIntoView(first.fromB, { y: "center" }) });
    });
  }

  /** Undo brings the changes back. */
  discardChanges(): void {
    this.load(this.conflict && this.conflict.version !== ABSENT ? this.conflict : this.saved);
    this.refresh();
  }

  /** A read that overtook a save would look like somebody else's change. */
  private inTurn(kind: "read" | "save", task: () => Promise<void>): Promise<void> {
    this.lastCall = this.lastCall
      .then(task)
      .then(() => "", explain)
      .then((failure) => {
        this.failures.read = "";
        this.failures[kind] = failure;
        this.onChange();
      });
    return this.lastCall;
  }

  private compareWith(disk: DiskFile): void {
    if (disk.version === this.saved.version) this.setConflict(undefined);
    else if (disk.version === ABSENT) this.setConflict(disk);
    else if (!this.isUnsaved || docOf(disk).eq(this.view.state.doc)) this.load(disk);
    else this.setConflict(disk);
  }

  /** Changes only what differs, so that the cursor and the scroll position stay. */
  private load(file: DiskFile): void {
    this.markSaved(file);
    const text = this.savedDoc.toString();
    const changes = diff(this.view.state.doc.toString(), text, DIFF_LIMITS).map((change) => ({
      from: change.fromA,
      to: change.toA,
      insert: text.slice(change.fromB, change.toB),
    }));
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  private markSaved(file: DiskFile): void {
    this.saved = file;
    this.failures.save = "";
    this.savedDoc = docOf(file);
    this.setConflict(undefined);
  }

  private setConflict(disk: DiskFile | undefined): void {
    if (disk?.version === this.conflict?.version) return;
    this.conflict = disk;
    // Removed first, since a merge view that is only reconfigured keeps its old original.
    this.view.dispatch({ effects: difference.reconfigure([]) });
    if (!disk || disk.version === ABSENT) return;
    const merge = unifiedMergeView({ original: docOf(disk), diffConfig: DIFF_LIMITS });
    this.view.dispatch({ effects: difference.reconfigure(merge) });
  }
}
