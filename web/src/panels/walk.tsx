/** Showing the steps of a game or of a refutation on the board, while the position stays. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Marks } from "../editor/board";
import { squaresOf } from "../editor/diagram";
import type { Checked, Game } from "../engine/protocol";
import { isInField, useWindowEvent } from "../events";
import { IconButton, capitalized } from "../widgets";
import { type Words, useWords } from "../words";

interface Frame {
  sfen: string;
  caption: string;
  marks: Marks;
  /** What is wrong with it. */
  reason?: string;
}

interface Route {
  /** The engine's answer that it was made from. */
  source: object;
  frames: Frame[];
  /** The frame that is the position itself. For a completed diagram it lies just outside them. */
  home: number;
}

export function gameRoute(words: Words, game: Game | undefined, endsAtHome: boolean): Route | null {
  if (!game) return null;
  const frames = game.steps.map(({ sfen, move, label }, ply) => ({
    sfen,
    caption: ply === 0 ? words.start : words.ply(ply, label),
    marks: { moved: squaresOf(move) },
  }));
  return { source: game, frames, home: frames.length - Number(endsAtHome) };
}

export function refutationRoute(words: Words, checked: Checked | undefined): Route | null {
  if (!checked?.steps.length) return null;
  const frames = checked.steps.map(({ sfen, move, label, squares, reason }) => ({
    sfen,
    reason,
    caption: move ? words.before(label) : words.thePosition,
    marks: { moved: squaresOf(move), guilty: squares },
  }));
  return { source: checked, frames, home: checked.answer.completion ? -1 : 0 };
}

export interface Walk {
  /** What the board shows in place of the position, if anything. */
  frame: Frame | undefined;
  index: number;
  last: number;
  go: (index: number) => void;
  leave: () => void;
}

export function useWalk(route: Route | null, hasKeys: boolean): Walk {
  const [stop, setStop] = useState<{ source: object; index: number } | null>(null);
  const chosen = route && stop?.source === route.source ? stop.index : undefined;
  const [index, last] = [chosen ?? route?.home ?? 0, (route?.frames.length ?? 0) - 1];
  const leave = (): void => setStop(null);
  const go = (wanted: number): void => {
    if (route) setStop({ source: route.source, index: Math.max(0, Math.min(wanted, last)) });
  };

  useWindowEvent("keydown", (event) => {
    if (!hasKeys || !route || event.defaultPrevented || isInField(event)) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowLeft") go(index - 1);
    else if (event.key === "ArrowRight") go(index + 1);
    else if (event.key === "Escape") leave();
  });
  return {
    frame: chosen === undefined ? undefined : route?.frames[chosen],
    index,
    last,
    go,
    leave,
  };
}

/** On a phone the list that was tapped is a screen below the board. */
export function revealBoard(): void {
  document.querySelector(".editor")?.scrollIntoView({ block: "nearest" });
}

export function Stepper({ walk, onStep }: { walk: Walk; onStep?: () => void }): VNode {
  const words = useWords();
  const { index, last } = walk;
  const button = (
    name: "first" | "back" | "next" | "last",
    to: number,
    disabled: boolean,
  ): VNode => (
    <IconButton
      icon={name}
      label={words[name]}
      disabled={disabled}
      onClick={() => {
        walk.go(to);
        onStep?.();
      }}
    />
  );
  return (
    <div class="stepper">
      {button("first", 0, index <= 0)}
      {button("back", index - 1, index <= 0)}
      {button("next", index + 1, index >= last)}
      {button("last", last, index >= last)}
    </div>
  );
}

/** Below the board while it shows a step. */
export function WalkBar({ walk, onAdopt }: { walk: Walk; onAdopt: () => void }): VNode {
  const words = useWords();
  return (
    <>
      <div class="bar walking">
        <Stepper walk={walk} />
        <output>{walk.frame?.caption}</output>
        <button type="button" class="adopt" title={words.adoptStepTitle} onClick={onAdopt}>
          {words.adoptStep}
        </button>
        <IconButton icon="close" label={words.leave} onClick={walk.leave} />
      </div>
      {walk.frame?.reason && <p class="why">{capitalized(walk.frame.reason)}</p>}
    </>
  );
}
