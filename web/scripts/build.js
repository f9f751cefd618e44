/**
 * Writes dist/index.html, which is the whole page: it refers to no other file.
 *
 * `--profile draft` builds a slower engine in a fraction of the time.
 */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import { ROOT, buildEngine } from "./engine.js";

const { values } = parseArgs({ options: { profile: { type: "string", default: "web" } } });

/** @param {string} path */
const read = (path) => readFileSync(join(ROOT, path), "utf8");

/**
 * @param {string} entry
 * @param {Record<string, unknown>} constants
 */
function bundle(entry, constants = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [join(ROOT, "web/src", entry)],
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
    bundle: true,
    minify: true,
    charset: "utf8",
    target: ["chrome111", "firefox115", "safari16.4"],
    outdir: "unused",
    write: false,
  });
  /** @param {string} ending */
  const output = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  return { script: output(".js"), style: output(".css") };
}

/** What `bounds --json` wrote in the runs that are too long for a page. */
function storedBounds() {
  const stored = ["tight", "tightest"].flatMap((flag) => {
    const path = `docs/research/bounds-${flag}.json`;
    if (!existsSync(join(ROOT, path))) return [];
    /** @type {unknown} */
    const result = JSON.parse(read(path));
    const { lower, upper } = /** @type {{ lower: string, upper: string }} */ (result);
    return [{ command: `bounds --${flag}`, lower, upper }];
  });
  if (stored.length === 0) throw new Error("docs/research has no stored bounds");
  return stored;
}

const engine = gzipSync(buildEngine(values.profile), { level: 9 }).toString("base64");
const { script: code, style } = bundle("main.tsx", {
  WORKER_SOURCE: bundle("engine/worker.ts").script,
  STORED_BOUNDS: storedBounds(),
});
const notices = `${read("LICENSE-MIT")}\nThis page includes Preact:\n\n${read("web/node_modules/preact/LICENSE")}`;
const script = `/*! shogi-reach\n\n${notices.replaceAll("\r", "")}*/\n${code}`;

/** @param {string} text */
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
/** @type {Record<string, string>} */
const parts = {
  // The browser then refuses any other script, and any request at all.
  policy: [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "worker-src blob:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; "),
  style: `<style>${style}</style>`,
  engine: `<script id="engine" type="application/gzip">${engine}</script>`,
  script: `<script>${script}</script>`,
};
const page = read("web/src/index.html").replace(
  /\{\{(\w+)\}\}/g,
  (_, name) => parts[String(name)] ?? "",
);

mkdirSync(join(ROOT, "web/dist"), { recursive: true });
writeFileSync(join(ROOT, "web/dist/index.html"), page);
const [plain, packed] = [Buffer.from(page), gzipSync(page)].map(({ length }) =>
  (length / 1e6).toFixed(2),
);
console.log(`web/dist/index.html: ${plain} MB, ${packed} MB compressed`);
