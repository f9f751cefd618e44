/** Which replies belong to which request of bindings/wasm. */

import type * as wire from "./protocol.js";

interface Replies {
  catalog: { progress: never; result: wire.Catalog };
  read: { progress: never; result: wire.Reading };
  check: { progress: never; result: wire.Answer[] };
  retract: { progress: never; result: wire.Predecessor[] };
  solve: { progress: wire.Solutions; result: wire.Solutions };
  extend: { progress: wire.NextMoves; result: wire.NextMoves };
  deduce: { progress: wire.Deduction; result: wire.Deduction };
  decode: { progress: never; result: string };
  figure: { progress: never; result: string };
  judge: { progress: never; result: wire.Judged };
  last_moves: { progress: never; result: wire.LastMoves };
  prove: { progress: wire.Proof; result: wire.Proof | null };
  replay: { progress: never; result: wire.Game };
  bounds: { progress: never; result: wire.Figures };
  estimate: { progress: wire.Estimate; result: wire.Estimate };
}

export type Op = wire.Request["op"];
export type Request<O extends Op> = Extract<wire.Request, { op: O }>;
export type Progress<O extends Op> = Replies[O]["progress"];
export type Result<O extends Op> = Replies[O]["result"];

export type Message<O extends Op = Op> = wire.Message<Progress<O>, Result<O>>;
