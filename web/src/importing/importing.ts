/** Taking in what is typed, pasted, dropped or opened. */

import { useState } from "preact/hooks";

import type { Catalog, Translated } from "../engine/protocol";
import { useWindowEvent } from "../events";
import { Lane } from "../jobs/lane";
import { outlookIn } from "../state/address";
import type { Journey } from "../state/journey";
import { type Choices, type Input, readInputs } from "./reading";

/** Such a link says all there is to say, so it takes nothing from the position on the board. */
const isOwnLink = (input: Input): input is string =>
  typeof input === "string" && /^\s*[^\s#]*#sfen=\S*\s*$/.test(input);

/** More than a problem of clues may have, so that the engine is the one to refuse. */
const CLUE_BYTES = 20_000;

async function textOf(lane: Lane, input: Input): Promise<string> {
  if (typeof input === "string") return input.slice(0, CLUE_BYTES);
  const file = new Uint8Array(await input.slice(0, CLUE_BYTES).arrayBuffer());
  return lane.run<"decode">({ op: "decode" }, { file });
}

export interface Importing {
  /** The latest input that had a position, with the one chosen as `current`. */
  choices: Choices | null;
  /** What is wrong with the latest input, until a position is put on the board. */
  mistake: Translated<string> | null;
  /** Whether something is being dragged over the page. */
  isDropping: boolean;
  read: (inputs: Input[]) => void;
  pick: (index: number) => void;
  dismiss: () => void;
}

export function useImporting(journey: Journey, catalog: Catalog): Importing {
  const [lane] = useState(() => new Lane());
  const [choices, setChoices] = useState<Choices | null>(null);
  const [failure, setFailure] = useState<{ visit: number; mistake: Translated<string> | null }>();
  const [dragDepth, setDragDepth] = useState(0);

  const fail = (mistake: Translated<string> | null): void => {
    setFailure({ visit: journey.visit, mistake });
    journey.look({ view: "position" });
  };
  const open = (read: Choices, input: Input): void => {
    const current = read.items.findIndex((item, index) => index >= read.current && item.position);
    const position = read.items[current]?.position;
    if (!position) return fail(read.items[0]?.mistake ?? null);
    setChoices({ ...read, current });
    const variants = catalog.starts.map((start) => start.variant);
    journey.open({ ...position, trail: [] }, isOwnLink(input) ? outlookIn(input, variants) : {});
  };
  const read = ([first, ...others]: Input[]): void => {
    if (first === undefined) return;
    if (journey.place.view === "deduce" && !isOwnLink(first)) {
      return void textOf(lane, first).then(
        (clues) => journey.look({ clues }),
        () => "a later input has taken its place",
      );
    }
    readInputs(lane, [first, ...others], isOwnLink(first) ? null : journey.place.subject).then(
      (read) => open(read, first),
      () => "a later input has taken its place",
    );
  };
  const pick = (current: number): void => {
    const item = choices?.items[current];
    if (!choices || !item) return;
    if (!item.position) return fail(item.mistake);
    setChoices({ ...choices, current });
    journey.edit({ ...item.position, trail: [] });
  };

  const take = (event: Event, data: DataTransfer | null): void => {
    const text = data?.getData("text/plain");
    const inputs = data?.files.length ? [...data.files] : text ? [text] : [];
    if (inputs.length > 0) event.preventDefault();
    read(inputs);
  };
  useWindowEvent("paste", (event) => {
    const { target, clipboardData } = event;
    const isNumber = /^\s*\d+\s*$/.test(clipboardData?.getData("text/plain") ?? "");
    const isForField =
      target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && isNumber);
    if (!isForField || clipboardData?.files.length) take(event, clipboardData);
  });
  useWindowEvent("dragenter", () => setDragDepth((depth) => depth + 1));
  useWindowEvent("dragleave", () => setDragDepth((depth) => Math.max(0, depth - 1)));
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    setDragDepth(0);
    take(event, event.dataTransfer);
  });

  return {
    choices,
    mistake: failure?.visit === journey.visit ? failure.mistake : null,
    isDropping: dragDepth > 0,
    read,
    pick,
    dismiss: () => setFailure(undefined),
  };
}
