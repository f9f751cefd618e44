/** The npm package, for browsers and bundlers. */

import { Engine } from "./engine.js";

export { Crashed, Engine, Refused } from "./engine.js";
export type {
  CheckOptions,
  ClueOptions,
  Deduced,
  Listening,
  RetractOptions,
  SolveOptions,
} from "./engine.js";
export type {
  Answer,
  Branch,
  Cause,
  ClueReading,
  Color,
  Comparison,
  Completions,
  Cooks,
  Effort,
  Extension,
  Flaw,
  Lang,
  Options,
  Predecessor,
  Problem,
  Sides,
  Solved,
  Soundness,
  Status,
  Tree,
  VariantName,
} from "./protocol.js";

/** Starts an engine from the `engine.wasm` beside this file. */
export async function load(): Promise<Engine> {
  const response = await fetch(new URL("./engine.wasm", import.meta.url));
  if (!response.ok) throw new Error(`cannot fetch ${response.url}: ${response.status}`);
  return Engine.from(await response.arrayBuffer());
}
