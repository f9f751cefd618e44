#!/usr/bin/env bash
# Prints the path of the command as it was at a commit, by default the first release, building it
# if need be. Benchmarks race against it. SHOGI_REACH_BASELINE names a build to use instead.
set -euo pipefail
if [[ -n ${SHOGI_REACH_BASELINE:-} ]]; then
  echo "$SHOGI_REACH_BASELINE"
  exit
fi
cd "$(dirname "$0")/.."
commit=${1:-3657878}
folder=$PWD/target/baseline/$commit
if [[ ! -x $folder/target/release/shogi-reach ]]; then
  mkdir -p "$folder"
  git archive "$commit" | tar -x -C "$folder"
  # Without a workspace of its own, cargo would take it for a stray member of ours.
  grep -q '^\[workspace\]' "$folder/Cargo.toml" || printf '\n[workspace]\n' >>"$folder/Cargo.toml"
  (cd "$folder" && CARGO_TARGET_DIR=target cargo build --release --locked >&2)
fi
echo "$folder/target/release/shogi-reach"
