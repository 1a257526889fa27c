// Writes "5 min ago" into each <time>, so that the passing of time needs no word from the daemon.
import { on } from "../page/events.ts";
import { say } from "../page/language.ts";

const MINUTE_MS = 60_000;
const format = new Intl.RelativeTimeFormat(document.documentElement.lang, { style: "short" });

function age(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / MINUTE_MS);
  const hours = Math.floor(minutes / 60);
  if (minutes < 1) return say("just now", "à l’instant");
  if (hours < 1) return format.format(-minutes, "minute");
  return hours < 48 ? format.format(-hours, "hour") : format.format(-Math.floor(hours / 24), "day");
}

function update() {
  for (const time of document.querySelectorAll("time")) {
    const text = age(time.dateTime);
    if (time.textContent !== text) time.textContent = text;
  }
}

export function showAges(): void {
  update();
  on("live-updated", update);
  setInterval(update, MINUTE_MS);
}
