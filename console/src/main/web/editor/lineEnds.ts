// The editor knows only "\n" and no byte-order mark. Saving puts the file's own back.
import { diff } from "@codemirror/merge";

const BOM = "\uFEFF";
const LINE_END = /\r\n|\r|\n/g;
/** The characters from here on are halves of pairs, which a diff keeps together. */
const FIRST_SURROGATE = 0xd800;

export function editableLines(text: string): string[] {
  return (text.startsWith(BOM) ? text.slice(1) : text).split(LINE_END);
}

/** A line that stays or is edited keeps its end. A new one gets the file's most frequent. */
export function encodeLike(original: string, lines: string[]): string {
  const ends: string[] = original.match(LINE_END) ?? [];
  const count = (end: string) => ends.filter((other) => other === end).length;
  const usual = ["\n", "\r\n", "\r"].reduce((best, end) => (count(end) > count(best) ? end : best));
  const kept = count(usual) === ends.length ? [] : matchEnds(editableLines(original), ends, lines);
  const text = lines.map((line, at) => (at === lines.length - 1 ? line : line + (kept[at] ?? usual))).join("");
  return original.startsWith(BOM) ? BOM + text : text;
}

function matchEnds(before: string[], ends: string[], after: string[]): (string | undefined)[] {
  // One character for each distinct line makes it a diff of lines.
  const numbers = new Map([...new Set([...before, ...after])].map((line, at) => [line, at % FIRST_SURROGATE]));
  const encode = (lines: string[]) => lines.map((line) => String.fromCharCode(numbers.get(line) ?? 0)).join("");
  const kept: (string | undefined)[] = [];
  let next = 0;
  for (const change of diff(encode(before), encode(after), { timeout: 1000 })) {
    while (kept.length < change.toB) kept.push(next < change.toA ? ends[next++] : undefined);
    next = change.toA;
  }
  return kept.concat(ends.slice(next));
}
