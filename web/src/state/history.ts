/** The browser's history: one entry for each place that was opened, with its address. */

import { useEffect, useRef, useState } from "preact/hooks";

import { useWindowEvent } from "../events";
import { addressOf } from "./address";
import type { Place } from "./place";

/** Browsers refuse a burst of changes to the address. It is set again after this many milliseconds. */
const RETRY = 1000;

export interface Entry {
  version: 3;
  place: Place;
  /** Whether its position was made by editing, so that more edits can take its place. */
  isEdited: boolean;
}

export interface History {
  /** `null` until the address has been read. */
  entry: Entry | null;
  /** The entry as it is now, for work that has been waiting since an earlier render. */
  current: () => Entry | null;
  /** How often the browser has come to an entry by itself: by a link, Back or Forward. */
  arrivals: number;
  push: (place: Place, isEdited: boolean) => void;
  replace: (place: Place, isEdited: boolean) => void;
}

/** `locate` reads an address that has no entry yet. */
export function useHistory(locate: (address: URL) => Promise<Place>): History {
  const [entry, render] = useState<Entry | null>(null);
  const latest = useRef(entry);
  const setEntry = (next: Entry): void => render((latest.current = next));
  const [arrivals, setArrivals] = useState(0);
  const retry = useRef(0);
  /** Counts changes, so that an address that is read late does not undo one. */
  const changes = useRef(0);
  const supersede = (): number => {
    clearTimeout(retry.current);
    return ++changes.current;
  };

  const write = (method: "pushState" | "replaceState", next: Entry): void => {
    const address = addressOf(next.place);
    try {
      history[method](next, "", address);
    } catch {
      // Safari throws where the others do nothing.
    }
    if (location.href !== address) retry.current = window.setTimeout(write, RETRY, method, next);
  };
  const store = (method: "pushState" | "replaceState", place: Place, isEdited: boolean): void => {
    const next: Entry = { version: 3, place, isEdited };
    supersede();
    setEntry(next);
    write(method, next);
  };

  const arrive = async (): Promise<void> => {
    const change = supersede();
    const stored = history.state as Entry | null;
    if (stored?.version === 3 && addressOf(stored.place) === location.href) setEntry(stored);
    else {
      const place = await locate(new URL(location.href));
      if (change !== changes.current) return;
      store("replaceState", place, false);
    }
    setArrivals((count) => count + 1);
  };
  useWindowEvent("popstate", () => void arrive());
  // eslint-disable-next-line react-hooks/exhaustive-deps -- later addresses come by popstate
  useEffect(() => void arrive(), []);

  return {
    entry,
    current: () => latest.current,
    arrivals,
    push: (place, isEdited) => store("pushState", place, isEdited),
    replace: (place, isEdited) => store("replaceState", place, isEdited),
  };
}
