import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

import type { Game } from "../engine/protocol";
import type { Journey } from "../state/journey";
import { useWords } from "../words";
import { Composing } from "./composing";
import { GameView } from "./game";
import type { Inquiry } from "./inquiry";
import { Listed, Outcome } from "./outcome";
import type { Walk } from "./walk";

interface Props {
  journey: Journey;
  inquiry: Inquiry;
  /** The most plies that can be asked for. */
  most: number;
  /** The solution on show. */
  game: Game | undefined;
  onChoose: (usi: string) => void;
  walk: Walk;
  /** The small board. */
  children: ComponentChildren;
}

export function SolvePanel(props: Props): VNode {
  const { journey, inquiry, most, game, onChoose, walk, children } = props;
  const job = inquiry.solve;
  const words = useWords();
  const { plies, subject } = journey.place;
  const solutions = job.result ?? job.progress;
  const { solved, games = [] } = solutions ?? {};

  // The box shows the length that the answer is about, until something else is typed. Before any
  // question, a position from a game or a problem has its length in its move number.
  const numbered = Number(subject.sfen.split(" ")[3]) - 1 || "";
  const length = plies === "shortest" ? (solved?.plies ?? "") : (plies ?? numbered);
  const [typed, setTyped] = useState<string | null>(null);
  const ask = (wanted: typeof plies): void => {
    setTyped(null);
    if (wanted !== plies) journey.look({ plies: wanted });
    if (wanted !== plies || job.status === "cancelled" || job.status === "failed") job.retry();
  };
  return (
    <>
      <form
        class="row start asking"
        onSubmit={(event) => {
          event.preventDefault();
          ask(Number(typed ?? length));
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
            value={typed ?? length}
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
      {job.status === "idle" ? (
        <>
          <p class="note">{words.solveIntro}</p>
          <p class="note">{words.repetition}</p>
        </>
      ) : (
        <Outcome job={job} solutions={solutions} />
      )}
      {games.length > 0 && (
        <>
          {(games.length > 1 || job.status === "running") && (
            <Listed games={games} game={game} onChoose={onChoose} />
          )}
          {children}
          <GameView game={game} walk={walk} parting={solved?.parting} />
          <Composing journey={journey} inquiry={inquiry} game={game} onChoose={onChoose} />
        </>
      )}
    </>
  );
}
