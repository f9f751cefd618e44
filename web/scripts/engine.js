/** Builds bindings/wasm. */

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Runs `cargo build` at the root, and returns the path of the file that it made last.
 * @param {string[]} options
 * @returns {string}
 */
export function cargoBuild(...options) {
  const format = "--message-format=json-render-diagnostics";
  const { status, stdout, error } = spawnSync("cargo", ["build", "--locked", format, ...options], {
    cwd: ROOT,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Infinity,
  });
  if (status !== 0) {
    console.error(error ? `cannot run cargo: ${error.message}` : "cargo failed; see docs/web.md");
    process.exit(1);
  }
  const made = stdout.split("\n").findLast((line) => line.includes('"compiler-artifact"'));
  /** @type {unknown} */
  const artifact = JSON.parse(made ?? "");
  return /** @type {{ filenames: [string] }} */ (artifact).filenames[0];
}

/**
 * @param {string} profile A profile in the root's Cargo.toml.
 * @returns {Buffer}
 */
export function buildEngine(profile) {
  const target = "--target=wasm32-unknown-unknown";
  return readFileSync(cargoBuild("--package=shogi-reach-wasm", target, `--profile=${profile}`));
}
