/** What the page shows, and how the address writes it. */

export const TABS = ["evidence", "last", "solve"] as const;
export type Tab = (typeof TABS)[number];

export interface Place {
  view: "position" | "count";
  sfen: string;
  variant: string;
  handicap: string | null;
  /** Whether a missing king and the spare pieces are supplied. */
  complete: boolean;
  tab: Tab;
  /** The length of the games that are being solved for. */
  plies: number | "shortest" | null;
  /** The moves taken back to get here, each with the position after it. Not in the address. */
  trail: { label: string; sfen: string; complete: boolean }[];
}

export const BLANK: Omit<Place, "sfen"> = {
  view: "position",
  variant: "shogi",
  handicap: null,
  complete: false,
  tab: "evidence",
  plies: null,
  trail: [],
};

/** `check` reads such a link too. */
export function fragment(place: Place): string {
  const parts = [
    `sfen=${place.sfen.replaceAll(" ", "_").replaceAll("+", "%2B")}`,
    place.variant !== BLANK.variant && `variant=${place.variant}`,
    place.handicap && `handicap=${place.handicap}`,
    place.complete && "complete=1",
    place.tab !== BLANK.tab && `tab=${place.tab}`,
    place.plies !== null && `plies=${place.plies}`,
    place.view !== BLANK.view && `view=${place.view}`,
  ];
  return `#${parts.filter(Boolean).join("&")}`;
}
