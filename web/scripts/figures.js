/**
 * The results of the runs that are too long for a page, as the command prints them from their
 * records in docs/research. Run this file to store them for the page.
 */

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { ROOT, cargoBuild } from "./engine.js";

/**
 * @param {string} json
 * @param {string[]} keys
 */
function only(json, keys) {
  /** @type {unknown} */
  const whole = JSON.parse(json);
  const entries = Object.entries(/** @type {Record<string, unknown>} */ (whole));
  return Object.fromEntries(entries.filter(([key]) => keys.includes(key)));
}

/**
 * @param {string} json An estimate that is split.
 */
function parts(json) {
  const by = /** @type {unknown[]} */ (only(json, ["by"]).by);
  return by.map((part) => only(JSON.stringify(part), ["value", "estimate", "interval"]));
}

/** @param {string} program The command. */
export function figures(program) {
  /** @param {string} name */
  const path = (name) => join(ROOT, `docs/research/${name}.json`);
  /** @param {string} name */
  const merged = (name) => execFileSync(program, ["merge", "--json", path(name)]).toString();
  /** @param {string} name */
  const rows = (name) =>
    merged(`census-${name}`)
      .trim()
      .split("\n")
      .map((row) => /** @type {unknown} */ (JSON.parse(row)));
  /** @param {string} variant */
  const of = (variant) => ({
    estimate: only(merged(`estimate-${variant}`), ["estimate", "interval", "samples"]),
    best: only(merged(`bounds-${variant}`), ["lower", "upper"]),
    simpler:
      variant === "shogi"
        ? only(readFileSync(path("bounds-tight"), "utf8"), ["lower", "upper"])
        : null,
    census: [variant, ...(variant === "shogi" ? ["mates-9", "mates-10", "mates-11"] : [])].flatMap(
      rows,
    ),
    splits: (variant === "shogi" ? ["check", "in-hand", "promoted"] : []).map((by) => ({
      by,
      parts: parts(merged(`estimate-${by}`)),
    })),
  });
  const variants = ["shogi", "minishogi", "gorogoro", "judkins"];
  return Object.fromEntries(variants.map((variant) => [variant, of(variant)]));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const stored = figures(process.env.SHOGI_REACH ?? cargoBuild());
  writeFileSync(join(ROOT, "web/src/count/stored.json"), JSON.stringify(stored, null, 2) + "\n");
}
