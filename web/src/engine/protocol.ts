/** What bindings/wasm is asked and answers. Only the keys that the page reads are listed. */

export type Lang = "en" | "ja";
export type Color = "sente" | "gote";
export type Verdict = "reachable" | "unreachable" | "unknown" | "incomplete" | "invalid";
export type Effort = "quick" | "normal" | "deep";

export interface Options {
  lang: Lang;
  variant: string;
  handicap: string | null;
  complete?: boolean;
  proof?: boolean;
  effort?: Effort;
  attacker?: Color | null;
  max_nodes?: number;
}

export interface Question {
  text: string;
  options: Options;
}

export interface Problem {
  plies: number | null;
  shortest: boolean;
  listed: number;
  memory: number;
}

export interface Start {
  variant: string;
  handicap: string | null;
  name: string;
  sfen: string;
}

export interface Catalog {
  /** The even start of standard shogi is the first. */
  starts: [Start, ...Start[]];
  /** The letters of the kinds that promote. */
  promoting: string;
  max_nodes: number;
  max_plies: number;
}

/** A position of a text, or the mistake in its place. */
export interface Item {
  sfen: string | null;
  mistake: string | null;
  handicap: string | null;
  line: number;
  title: string | null;
  used: string | null;
  foul: string | null;
}

export interface Reading {
  variant: string;
  items: Item[];
  current: number;
  is_record: boolean;
  is_cut: boolean;
}

export interface Answer {
  sfen: string;
  verdict: Verdict;
  reason: string;
  hint?: string;
  shortest?: boolean;
  completion?: {
    tried: number;
    reachable: number;
    unknown: number;
    sente_king: string[];
    gote_king: string[];
  };
}

export interface Step {
  sfen: string;
  /** In USI. */
  move: string | null;
  label: string;
}

export interface Retracted extends Step {
  depth: number;
  reason: string;
  squares: string[];
  omitted: number;
}

export interface Game {
  steps: Step[];
  summary: string;
  usi: string;
  kif: number[];
  csa: string;
}

export interface Checked {
  answer: Answer;
  name: string;
  steps: Retracted[];
  game: Game | null;
}

export interface LastMove {
  predecessor: { move: string; sfen: string; verdict: Verdict };
  name: string;
  label: string;
}

export interface LastMoves {
  moves: LastMove[];
  summary: string | null;
}

export interface Solutions {
  solved: {
    verdict: "sound" | "cooked" | "unsolvable" | "unknown";
    reason: string;
    games: string | null;
    parting?: number;
  };
  name: string;
  games: Game[];
}

export interface Source {
  name: string;
  lower: number;
  upper: number;
  cited: boolean;
}

export type Interval = [low: number, high: number];

export interface Figures {
  sources: Source[];
  published: { arxiv: string; interval: Interval };
}

export interface Estimate {
  estimate: number;
  std_error: number;
  interval: Interval;
  samples: number;
  up_to_mirror: number;
}

interface Calls {
  catalog: { request: { lang: Lang }; progress: never; result: Catalog };
  read: { request: { options: Options }; progress: never; result: Reading };
  check: { request: Question; progress: number; result: [Checked, ...Checked[]] };
  retract: { request: Question; progress: number; result: LastMoves };
  solve: { request: { question: Question; problem: Problem }; progress: number; result: Solutions };
  bounds: { request: { lang: Lang }; progress: never; result: Figures };
  estimate: { request: { samples: number; seed: number }; progress: Estimate; result: Estimate };
}

export type Op = keyof Calls;
export type Request<O extends Op> = { op: O } & Calls[O]["request"];
export type Progress<O extends Op> = Calls[O]["progress"];
export type Result<O extends Op> = Calls[O]["result"];

export type Message =
  | { progress: unknown }
  | { done: unknown }
  /** The request was refused, for this reason. */
  | { failed: string }
  /** The engine cannot be used again. */
  | { crashed: string };

/** What a worker is sent. */
export interface Errand {
  module: WebAssembly.Module;
  request: string;
  file: Uint8Array;
}
