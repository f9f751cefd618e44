/**
 * The address holds what the page shows, and the browser's history is the list of edits.
 *
 * It is all in the fragment, which is not sent to any server: a problem may be unpublished.
 */

import { useEffect, useState } from "preact/hooks";

import { Cancelled, Lane } from "./engine/lane";
import type { Catalog, Lang } from "./engine/protocol";
import { useWindowEvent } from "./events";
import { EXAMPLES } from "./examples";
import { BLANK, type Place, TABS, fragment } from "./place";
import { WORDS } from "./words";

const reader = new Lane();

/** The place that a fragment names. It fails with the engine's words for a bad position. */
async function locate(hash: string, catalog: Catalog, lang: Lang): Promise<Place> {
  // In a position a plus sign promotes, and is never a space.
  const given = new URLSearchParams(hash.slice(1).replaceAll("+", "%2B"));
  const view = given.get("view") === "count" ? "count" : "position";
  const text = given.get("sfen")?.replaceAll("_", " ");
  if (text === undefined) return { ...EXAMPLES[0].place, view };
  const [variant, handicap] = [given.get("variant") ?? BLANK.variant, given.get("handicap")];
  if (!catalog.starts.some((start) => start.variant === variant && start.handicap === handicap)) {
    throw new Error(WORDS[lang].noSuchStart([variant, handicap].filter(Boolean).join(", ")));
  }
  const reading = await reader.run<"read">(
    { op: "read", options: { lang, variant, handicap: null } },
    { file: new TextEncoder().encode(text) },
  );
  const item = reading.items[reading.current];
  if (!item?.sfen) throw new Error(item?.mistake ?? "");
  const plies = given.get("plies") ?? "";
  return {
    view,
    sfen: item.sfen,
    variant: reading.variant,
    handicap: reading.variant === variant ? (handicap ?? item.handicap) : null,
    complete: given.get("complete") === "1",
    tab: TABS.find((tab) => tab === given.get("tab")) ?? BLANK.tab,
    plies: plies === "shortest" ? plies : /^\d{1,6}$/.test(plies) ? Number(plies) : null,
    trail: [],
  };
}

/** What is kept with an entry of the browser's history. */
interface Entry {
  version: 1;
  place: Place;
  /** How many of the page's own entries come before it. */
  depth: number;
}

export interface Journey {
  place: Place;
  /** Goes to another place, from which Back returns. */
  go: (change: Partial<Place>) => void;
  /** Changes this place, and leaves the history as long as it is. */
  amend: (change: Partial<Place>) => void;
  undo: () => void;
  redo: () => void;
  canUndo: boolean;
  canRedo: boolean;
  /** Why the address could not be read. */
  mistake: string | null;
}

/** `null` until the address has been read. */
export function useJourney(catalog: Catalog, lang: Lang): Journey | null {
  const [entry, setEntry] = useState<Entry | null>(null);
  const [deepest, setDeepest] = useState(0);
  const [mistake, setMistake] = useState<string | null>(null);

  const store = (method: "pushState" | "replaceState", place: Place, depth: number): void => {
    const next: Entry = { version: 1, place, depth };
    setEntry(next);
    setMistake(null);
    if (method === "pushState") setDeepest(depth);
    history[method](next, "", fragment(place));
  };

  const arrive = (): void => {
    const stored = history.state as Entry | null;
    reader.cancel();
    if (stored?.version === 1) {
      setEntry(stored);
      setDeepest(Math.max(deepest, stored.depth));
      return setMistake(null);
    }
    const depth = entry ? entry.depth + 1 : 0;
    setDeepest(depth);
    locate(location.hash, catalog, lang).then(
      (place) => store("replaceState", place, depth),
      (error: Error) => {
        if (error instanceof Cancelled) return;
        store("replaceState", entry?.place ?? EXAMPLES[0].place, depth);
        setMistake(error.message);
      },
    );
  };
  useWindowEvent("popstate", arrive);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- later addresses come by popstate
  useEffect(arrive, []);

  return (
    entry && {
      place: entry.place,
      go: (change) => {
        const place = { ...entry.place, ...change };
        if (fragment(place) === fragment(entry.place)) store("replaceState", place, entry.depth);
        else store("pushState", place, entry.depth + 1);
      },
      amend: (change) => store("replaceState", { ...entry.place, ...change }, entry.depth),
      undo: () => history.back(),
      redo: () => history.forward(),
      canUndo: entry.depth > 0,
      canRedo: entry.depth < deepest,
      mistake,
    }
  );
}
