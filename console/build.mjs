// Bundles src/main/web into the jar's classes. Maven runs it; `node build.mjs` alone is quicker while you edit.
import { execFileSync } from "node:child_process";
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCES = "src/main/web";
const OUTPUT = "target/classes/console";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

if (changedAt("package-lock.json") > changedAt("node_modules/.package-lock.json")) {
  execFileSync("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], { stdio: "inherit" });
}

const sources = readdirSync(SOURCES, { recursive: true }).map((path) => join(SOURCES, path));
if (["build.mjs", "package-lock.json", ...sources].some((path) => changedAt(path) > changedAt(`${OUTPUT}/theme.js`))) {
  const { build } = await import("esbuild");
  const common = { bundle: true, minify: true, outdir: OUTPUT, entryNames: "[name]", logLevel: "warning" };
  rmSync(OUTPUT, { recursive: true, force: true });
  await build({
    ...common,
    entryPoints: [
      ...["chat", "error", "login", "overview", "subpage"].flatMap((page) => [
        `${page}/${page}.ts`,
        `${page}/${page}.css`,
      ]),
      ...["frame.ts", "frame.css", "converter.ts"].map((name) => `preview/frame/${name}`),
      "page/icon.svg",
    ].map((path) => `${SOURCES}/${path}`),
    loader: { ".svg": "copy" },
    // Asciidoctor names Node's modules on paths that a browser never takes.
    external: ["node:*"],
    format: "esm",
    splitting: true,
    chunkNames: "chunk-[hash]",
  });
  // Built last, so that its date is that of a whole build. It is no module, since it runs before the first paint.
  await build({ ...common, entryPoints: [`${SOURCES}/page/theme.ts`], format: "iife" });
}
