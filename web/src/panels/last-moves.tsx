import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Journey } from "../address";
import type { LastMove } from "../engine/protocol";
import { Activity, capitalized } from "../widgets";
import { useWords } from "../words";
import type { Inquiry } from "./inquiry";
import { Badge } from "./verdict";
import { revealBoard } from "./walk";

const ORDER = ["reachable", "unknown", "unreachable"];

interface Props {
  journey: Journey;
  inquiry: Inquiry;
  /** Is told the move under the pointer. */
  onPoint: (move: string | null) => void;
}

export function LastMovesPanel({ journey, inquiry, onPoint }: Props): VNode {
  const words = useWords();
  const { sfen, complete, trail } = journey.place;
  const job = inquiry.lastMoves;
  const rank = (move: LastMove): number => ORDER.indexOf(move.predecessor.verdict);
  const moves = job.result?.moves.toSorted((a, b) => rank(a) - rank(b)) ?? [];

  // The button that was pressed goes with its list, so the keyboard moves on to the next list.
  const list = useRef<HTMLUListElement>(null);
  const wantsFocus = useRef(false);
  useEffect(() => {
    if (!job.result || !wantsFocus.current) return;
    wantsFocus.current = false;
    list.current?.querySelector("button")?.focus({ preventScroll: true });
  }, [job.result]);

  const takeBack = ({ predecessor, label }: LastMove): void => {
    const later = [...trail, { label, sfen, complete }];
    journey.go({ sfen: predecessor.sfen, complete: false, plies: null, trail: later });
    revealBoard();
  };
  return (
    <>
      {trail.length > 0 && (
        <div class="trail" role="group" aria-label={words.takenBack}>
          <span class="caption">{words.takenBack}</span>
          {trail.map(({ label, ...after }, index) => (
            <button
              key={index}
              type="button"
              class="chip"
              title={words.putBack(label)}
              onClick={() => journey.go({ ...after, plies: null, trail: trail.slice(0, index) })}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      <Activity job={job}>{words.retracting}</Activity>
      {job.result && <p class="summary">{capitalized(job.result.summary ?? words.noLastMoves)}</p>}
      {moves.length > 0 && <p class="note">{words.takeBackIntro}</p>}
      <ul class="list last-moves" aria-label={words.tabs.last} ref={list}>
        {moves.map((move) => (
          <li key={move.label}>
            <button
              type="button"
              title={capitalized(move.name)}
              aria-label={`${move.label}: ${move.name}`}
              onClick={(event) => {
                wantsFocus.current = event.detail === 0;
                takeBack(move);
              }}
              onPointerEnter={() => onPoint(move.predecessor.move)}
              onPointerLeave={() => onPoint(null)}
              onFocus={() => onPoint(move.predecessor.move)}
              onBlur={() => onPoint(null)}
            >
              <Badge verdict={move.predecessor.verdict} />
              {move.label}
            </button>
          </li>
        ))}
      </ul>
      <label class="note option">
        <input
          type="checkbox"
          checked={inquiry.checksOnly}
          onChange={(event) => inquiry.setChecksOnly(event.currentTarget.checked)}
        />
        {words.checksOnly}
      </label>
    </>
  );
}
