#!/usr/bin/env bash
# Compares our KI2 and BOD with tsshogi's, on games to sampled positions. Needs Node.js and npm.
# Usage: tsshogi_check.sh [PROGRAM [GAMES]]
set -euo pipefail
program=$(realpath "${1:-target/release/shogi-reach}")
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
npm install --silent --no-audit --no-fund tsshogi@2.2.0
"$program" sample -n "${2:-300}" --seed 1 --reachable |
  "$program" check --json --effort quick --format ki2 >games.jsonl
{
  "$program" convert --json --to bod games.jsonl
  "$program" convert --json --to bod "$here/faults/20-write-bod-handicap.kifu"
} >diagrams.jsonl

node --input-type=module <<'SCRIPT'
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { Record, exportKI2, importKI2, importKIF } from "tsshogi";

const rows = (file) => readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line));
const moves = (text) => text.replaceAll("\u3000", "").match(/[▲△][^▲△\s]+/g);
const position = (sfen) => sfen.split(" ").slice(0, 3).join(" ");
let count = 0;
for (const { proof, record, sfen } of rows("games.jsonl")) {
  const theirs = Record.newByUSI(`position startpos moves ${proof.join(" ")}`);
  assert.deepStrictEqual(moves(record), moves(exportKI2(theirs, {})));
  const read = importKI2(record);
  read.goto(proof.length);
  assert.strictEqual(position(read.position.sfen), position(sfen));
  count += proof.length;
}
const diagrams = rows("diagrams.jsonl");
for (const { bod, sfen } of diagrams) {
  assert.strictEqual(position(importKIF(bod).position.sfen), position(sfen));
}
assert(count > 0);
console.log(`${count} moves and ${diagrams.length} diagrams agree`);
SCRIPT
