/** The results of runs that are too long for a page. scripts/figures.js stores them. */

import type { VariantName } from "../engine/protocol";
import { outwards } from "./numbers";
import stored from "./stored.json";

export interface Proven {
  /** Four digits of each, rounded outwards. */
  lower: number;
  upper: number;
  /** Of the bounds before they are rounded. */
  ratio: number;
}

/** A line of `census --json`. The last may have only mates. */
export interface CensusRow {
  ply: number;
  games?: string;
  positions?: string;
  new_positions?: string;
  mates: string;
  mate_positions: string;
}

/** The parts of `estimate --by`. */
export interface Split {
  by: string;
  parts: { value: number | string; estimate: number; interval: number[] }[];
}

export interface Stored {
  estimate: { estimate: number; interval: number[]; samples: number };
  best: Proven;
  /** From a shorter proof. */
  simpler: Proven | null;
  census: CensusRow[];
  splits: Split[];
}

function proven({ lower, upper }: { lower: string; upper: string }): Proven {
  const ratio = Number(upper) / Number(lower);
  return { lower: outwards(lower, "down"), upper: outwards(upper, "up"), ratio };
}

export function storedFor(variant: VariantName): Stored {
  const { best, simpler, ...others } = stored[variant];
  return { ...others, best: proven(best), simpler: simpler && proven(simpler) };
}
