import { emit } from "../page/events.ts";
import { onClick } from "./clicks.ts";

onClick(".markdown a[data-file]", ({ dataset }, event) => {
  event.preventDefault();
  emit("open-file", { path: dataset.file ?? "", line: Number(dataset.line) || undefined });
});
