/** The questions that the engine is asked about the current place, each on a worker of its own. */

import { useState } from "preact/hooks";

import { type Job, useJob } from "../engine/job";
import type { Catalog, Game, Options, Question } from "../engine/protocol";
import type { Place } from "../place";
import { useWords } from "../words";

/** How many games of an exact length are listed. */
const LISTED = 10;
/** The bytes that solving may use. A phone has that much to give. */
const MEMORY = 128 << 20;
/** A larger budget than this many times the usual could need more memory than wasm has. */
const FURTHER = 3;

/** Choices that last only as long as the position does. */
interface Choices {
  isFurther: boolean;
  isDeep: boolean;
  /** Which of the listed games is shown. */
  listed: number;
}

export interface Inquiry extends Choices {
  check: Job<"check">;
  proof: Job<"check">;
  lastMoves: Job<"retract">;
  solve: Job<"solve">;
  /** The best game found so far. */
  game: Game | undefined;
  solution: Game | undefined;
  choose: (change: Partial<Choices>) => void;
  checksOnly: boolean;
  setChecksOnly: (checksOnly: boolean) => void;
  /** The search for a shorter game than `proof` found. */
  deepProof: Job<"check">;
}

export function useInquiry(place: Place, catalog: Catalog): Inquiry {
  const { lang } = useWords();
  const { sfen, variant, handicap, complete, plies, tab } = place;
  const subject = JSON.stringify([sfen, variant, handicap, complete]);
  const fresh = { subject, isFurther: false, isDeep: false, listed: 0 };
  const [chosen, setChosen] = useState(fresh);
  const choices = chosen.subject === subject ? chosen : fresh;
  const [checksOnly, setChecksOnly] = useState(false);

  const max_nodes = catalog.max_nodes * (choices.isFurther ? FURTHER : 1);
  const ask = (more: Partial<Options> = {}): Question => ({
    text: sfen,
    options: { lang, variant, handicap, complete, max_nodes, effort: "quick", ...more },
  });
  const check = useJob<"check">({ op: "check", ...ask() });
  const isReachable = check.result?.[0].answer.verdict === "reachable";
  const proof = useJob<"check">(
    isReachable && tab === "evidence" ? { op: "check", ...ask({ proof: true }) } : null,
  );
  const deepProof = useJob<"check">(
    choices.isDeep ? { op: "check", ...ask({ proof: true, effort: "deep" }) } : null,
  );
  const lastMoves = useJob<"retract">(
    tab === "last" ? { op: "retract", ...ask({ attacker: checksOnly ? "sente" : null }) } : null,
  );
  const shortest = plies === "shortest";
  const problem = { plies: shortest ? null : plies, shortest, listed: LISTED, memory: MEMORY };
  const solve = useJob<"solve">(
    plies === null
      ? null
      : { op: "solve", question: { text: sfen, options: { lang, variant, handicap } }, problem },
  );

  const games = solve.result?.games ?? [];
  const listed = choices.listed < games.length ? choices.listed : 0;
  return {
    ...choices,
    listed,
    check,
    proof,
    deepProof,
    lastMoves,
    solve,
    game: deepProof.result?.[0].game ?? proof.result?.[0].game ?? undefined,
    solution: games[listed],
    choose: (change) => setChosen({ ...choices, ...change }),
    checksOnly,
    setChecksOnly,
  };
}
