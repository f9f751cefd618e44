/** What the page shows. */

import type { Position, Translated, VariantName } from "../engine/protocol";

export const VIEWS = ["position", "count", "deduce"] as const;
export const TABS = ["evidence", "last", "solve"] as const;
export type Tab = (typeof TABS)[number];

/** The position and how it is to be judged: all that Undo acts on. */
export interface Subject extends Position {
  /** The moves taken back to get here, each with the position after it. */
  trail: { label: Translated<string>; after: Position }[];
}

/** Where the user is looking, and what for. */
export interface Outlook {
  view: (typeof VIEWS)[number];
  tab: Tab;
  /** The length of the games that are being solved for. */
  plies: number | "shortest" | null;
  /** Whether last moves are limited to those of a mating problem. */
  tsume: boolean;
  /** The game that is counted, if it is not the position's. */
  counted: VariantName | null;
  /** The problem in the third view, once it is no longer the example. */
  clues: string | null;
}

export interface Place extends Outlook {
  subject: Subject;
  /** A link that was followed and could not be read. The board is then empty. */
  broken: { link: string; mistake: Translated<string> } | null;
}

export const OUTLOOK: Outlook = {
  view: "position",
  tab: "evidence",
  plies: null,
  tsume: false,
  counted: null,
  clues: null,
};

/** A position that came from no record, judged as it stands. */
export function subjectOf(sfen: string, more: Partial<Subject> = {}): Subject {
  return {
    sfen,
    turn: "stated",
    variant: "shogi",
    handicap: null,
    complete: false,
    king: null,
    record: null,
    trail: [],
    ...more,
  };
}

/** Its SFEN, which stops short of a side to move that was left open. */
export function textOf({ sfen, turn }: Position): string {
  return turn === "open" ? sfen.replace(/ [bw] /, " ") : sfen;
}
