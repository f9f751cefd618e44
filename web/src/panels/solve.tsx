import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Journey } from "../address";
import { Activity, capitalized } from "../widgets";
import { useWords } from "../words";
import { GameView } from "./game";
import type { Inquiry } from "./inquiry";
import { Badge, toneOf } from "./verdict";
import type { Walk } from "./walk";

interface Props {
  journey: Journey;
  inquiry: Inquiry;
  walk: Walk;
  /** The most plies that can be asked for. */
  most: number;
}

export function SolvePanel({ journey, inquiry, walk, most }: Props): VNode {
  const words = useWords();
  const { plies, sfen } = journey.place;
  const job = inquiry.solve;
  // A position from a game or a problem has its length in its move number.
  const [typed, setTyped] = useState(() =>
    String(typeof plies === "number" ? plies : Number(sfen.split(" ")[3]) - 1 || ""),
  );
  const ask = (wanted: typeof plies): void => {
    if (wanted !== plies) journey.amend({ plies: wanted });
    else if (job.error) job.retry();
  };
  const { solved, name = "", games = [] } = job.result ?? {};
  return (
    <>
      <form
        class="row start"
        onSubmit={(event) => {
          event.preventDefault();
          ask(Number(typed));
        }}
      >
        <label>
          {words.plies}
          <input
            type="number"
            inputMode="numeric"
            required
            min={0}
            max={most}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary">
          {words.solve}
        </button>
        <button type="button" onClick={() => ask("shortest")}>
          {words.shortest}
        </button>
      </form>
      {job.status === "idle" && (
        <>
          <p class="note">{words.solveIntro}</p>
          <p class="note">{words.repetition}</p>
        </>
      )}
      <Activity job={job}>{words.solving}</Activity>
      <div role="status" class="solved" data-verdict={solved?.verdict}>
        {solved && (
          <>
            <h3 class={toneOf(solved.verdict)} title={words.repetition}>
              <Badge verdict={solved.verdict} />
              {capitalized(name)} <span>{solved.games !== null && words.games(solved.games)}</span>
            </h3>
            <p class="reason">{capitalized(solved.reason)}</p>
          </>
        )}
      </div>
      {games.length > 1 && (
        <div class="trail" role="group" aria-label={words.listed}>
          {games.map((game, listed) => (
            <button
              key={game.usi}
              type="button"
              class="chip"
              aria-pressed={listed === inquiry.listed}
              onClick={() => inquiry.choose({ listed })}
            >
              {words.solution(listed + 1)}
            </button>
          ))}
        </div>
      )}
      {inquiry.solution && (
        <GameView game={inquiry.solution} walk={walk} parting={solved?.parting} />
      )}
    </>
  );
}
