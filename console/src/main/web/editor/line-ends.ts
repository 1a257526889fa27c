// The editor knows only "\n" and no byte-order mark. Saving puts the file's own back.
import { diff } from "@codemirror/merge";

const BOM = "\uFEFF";
const LINE_END = /\r\n|\r|\n/g;
/** The characters from here on are halves of pairs, which a diff keeps together. */
const FIRST_SURROGATE = 0xd800;
const MAX_LOOK_AHEAD = 100;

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
  for (const { fromA, toA, fromB, toB } of diff(encode(before), encode(after), { timeout: 1000 })) {
    while (next < fromA) kept.push(ends[next++]);
    kept.length = toB;
    for (const [a, b] of pairLines(before.slice(fromA, toA), after.slice(fromB, toB)))
      kept[fromB + b] = ends[fromA + a];
    next = toA;
  }
  return kept.concat(ends.slice(next));
}

/** Guesses which lines of a changed block were edited, and not added or removed. The pairs are indexes, in order. */
function pairLines(left: string[], right: string[]): [number, number][] {
  if (left.length > right.length) return pairLines(right, left).map(([b, a]) => [a, b]);
  let next = 0;
  return left.map((line, at) => {
    const last = Math.min(right.length - left.length + at, next + MAX_LOOK_AHEAD);
    const scores = right.slice(next, last + 1).map((other) => likeness(line, other));
    next += scores.indexOf(Math.max(...scores)) + 1;
    return [at, next - 1];
  });
}

/** How many characters two lines share at their beginning and at their end. */
function likeness(one: string, other: string): number {
  const most = Math.min(one.length, other.length);
  let head = 0;
  let tail = 0;
  while (head < most && one[head] === other[head]) head++;
  while (head + tail < most && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return head + tail;
}
