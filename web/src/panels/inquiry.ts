/** The questions that the engine is asked about the current place, each on a worker of its own. */

import { useState } from "preact/hooks";

import type { Catalog, Options, Position, Proof, Question } from "../engine/protocol";
import { type Job, useJob } from "../jobs/job";
import { linkOf } from "../state/address";
import { bestGame, offerGame } from "../state/games";
import type { Place } from "../state/place";
import { useWords } from "../words";

/** How many games of an exact length are listed. */
export const LISTED = 10;
/** The bytes that solving may use. A phone has that much to give. */
export const MEMORY = 128 << 20;
/** A larger budget than this many times the usual could need more memory than wasm has. */
const FURTHER = 3;

/** Requests for more work. They last only as long as the position does. */
interface Wishes {
  isFurther: boolean;
  /** The game that a deep search was asked to improve on. */
  deepFrom: Proof | null;
  /** The length from which the next moves are wanted. */
  extendFrom: number | null;
}

export interface Inquiry extends Wishes {
  verdict: Job<"judge">;
  /** The search for a game, or for a shorter one. */
  proving: Job<"prove">;
  /** The best game known. */
  proof: Proof | undefined;
  lastMoves: Job<"last_moves">;
  solve: Job<"solve">;
  nextMoves: Job<"extend">;
  figure: Job<"figure">;
  wish: (change: Partial<Wishes>) => void;
}

const ask = (position: Position, options: Partial<Options> = {}): Question => ({
  text: linkOf(position),
  options,
});

export function useInquiry(place: Place, catalog: Catalog): Inquiry {
  const { lang } = useWords();
  const { subject, plies, tab, broken } = place;
  const fresh = { link: linkOf(subject), isFurther: false, deepFrom: null, extendFrom: null };
  const [wished, setWished] = useState<Wishes & { link: string }>(fresh);
  if (wished.link !== fresh.link) setWished(fresh);
  const wishes = wished.link === fresh.link ? wished : fresh;

  const max_nodes = catalog.max_nodes * (wishes.isFurther ? FURTHER : 1);
  const verdict = useJob<"judge">(
    broken ? null : { op: "judge", ...ask(subject, { lang, max_nodes }) },
  );

  // With its side to move, and its missing pieces. A change of language must not end the search.
  const { answer, asked } = verdict.latest ?? {};
  const reached: Position | null =
    asked === fresh.link && answer?.verdict === "reachable" && answer.sfen
      ? { ...subject, sfen: answer.sfen, turn: "stated", complete: false, king: null }
      : null;
  const proving = useJob<"prove">(
    reached && (tab === "evidence" || wishes.deepFrom)
      ? {
          op: "prove",
          question: ask(reached, { max_nodes, effort: wishes.deepFrom ? "deep" : "normal" }),
          known: wishes.deepFrom?.usi ?? subject.record,
        }
      : null,
    (found) => reached && offerGame(reached, found),
  );

  const attacker = place.tsume ? "sente" : null;
  const lastMoves = useJob<"last_moves">(
    tab === "last" && !broken
      ? { op: "last_moves", ...ask(subject, { lang, max_nodes, attacker }) }
      : null,
  );

  const shortest = plies === "shortest";
  const problem = { plies: shortest ? null : plies, shortest, listed: LISTED, memory: MEMORY };
  const posed = { question: ask(subject, { format: "kif" }), problem, known: subject.record };
  const solve = useJob<"solve">(plies === null || broken ? null : { op: "solve", ...posed });
  const length = (solve.result ?? solve.progress)?.solved.plies ?? null;
  const nextMoves = useJob<"extend">(
    length !== null && length === wishes.extendFrom
      ? { op: "extend", ...posed, problem: { plies: length, memory: MEMORY } }
      : null,
  );
  const figure = useJob<"figure">(
    length === null ? null : { op: "figure", question: ask(subject, { lang }), plies: length },
  );

  return {
    ...wishes,
    verdict,
    proving,
    proof: (reached && bestGame(reached)) ?? proving.result ?? undefined,
    lastMoves,
    solve,
    nextMoves,
    figure,
    wish: (change) => setWished({ ...wishes, ...change }),
  };
}
