/** Reading what is typed, pasted, dropped or opened. */

import { useState } from "preact/hooks";

import { Cancelled, Lane } from "../engine/lane";
import type { Reading } from "../engine/protocol";
import { isInField, useWindowEvent } from "../events";
import type { Place } from "../place";
import { capitalized, explain } from "../widgets";
import { useWords } from "../words";

const MAX_MEBIBYTES = 16;

export interface Importing {
  /** The latest text that had a position, with the one chosen as `current`. */
  reading: Reading | null;
  /** What is wrong with the latest input, until the position changes. */
  mistake: string | null;
  /** Whether something is being dragged over the page. */
  isDropping: boolean;
  /** Says whether the input had a position. */
  read: (input: string | Blob) => Promise<boolean>;
  pick: (index: number) => void;
}

export function useImporting(place: Place, show: (change: Partial<Place>) => void): Importing {
  const words = useWords();
  const [lane] = useState(() => new Lane());
  const [reading, setReading] = useState<Reading | null>(null);
  const [failure, setFailure] = useState<{ sfen: string; message: string } | null>(null);
  const [dragDepth, setDragDepth] = useState(0);

  const fail = (message: string): false => {
    setFailure({ sfen: place.sfen, message: capitalized(message) });
    if (place.view !== "position") show({ ...place, view: "position" });
    return false;
  };
  const open = (text: Reading, current: number): boolean => {
    const item = text.items[current];
    if (!item?.sfen) return fail(item?.mistake ?? "");
    setReading({ ...text, current });
    setFailure(null);
    show({ sfen: item.sfen, variant: text.variant, handicap: item.handicap, complete: false });
    return true;
  };
  const read = async (input: string | Blob): Promise<boolean> => {
    const blob = new Blob([input]);
    if (blob.size > MAX_MEBIBYTES << 20) return fail(words.tooLarge(MAX_MEBIBYTES));
    try {
      const options = { lang: words.lang, variant: place.variant, handicap: place.handicap };
      const file = new Uint8Array(await blob.arrayBuffer());
      const text = await lane.run<"read">({ op: "read", options }, { file });
      const first = text.items.findIndex((item, index) => index >= text.current && item.sfen);
      return open(text, Math.max(first, 0));
    } catch (error) {
      return error instanceof Cancelled ? false : fail(explain(words, error as Error));
    }
  };

  const take = (event: Event, data: DataTransfer | null): void => {
    const input = data?.files[0] ?? data?.getData("text/plain");
    if (!input) return;
    event.preventDefault();
    void read(input);
  };
  useWindowEvent("paste", (event) => {
    if (!isInField(event) || event.clipboardData?.files.length) take(event, event.clipboardData);
  });
  useWindowEvent("dragenter", () => setDragDepth((depth) => depth + 1));
  useWindowEvent("dragleave", () => setDragDepth((depth) => Math.max(0, depth - 1)));
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    setDragDepth(0);
    take(event, event.dataTransfer);
  });

  return {
    reading,
    mistake: failure?.sfen === place.sfen ? failure.message : null,
    isDropping: dragDepth > 0,
    read,
    pick: (index) => void (reading && open(reading, index)),
  };
}
