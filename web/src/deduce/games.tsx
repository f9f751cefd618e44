import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { Preview } from "../editor/preview";
import type { Solutions } from "../engine/protocol";
import { useJob } from "../jobs/job";
import { GameView } from "../panels/game";
import { Listed } from "../panels/outcome";
import { gameRoute, useStop, useWalk } from "../panels/walk";
import { download } from "../widgets";
import { useWords } from "../words";

interface Props {
  solutions: Solutions | undefined;
  /** Whether the arrow keys step through the game. */
  hasKeys: boolean;
  onIntend: (usi: string) => void;
}

/** The games that fit, on a board. */
export function Games({ solutions, hasKeys, onIntend }: Props): VNode | null {
  const words = useWords();
  const { lang } = words;
  const [chosen, choose] = useState("");
  const { games = [], name, reason, solved, kif } = solutions ?? {};
  const usi = games.includes(chosen) ? chosen : games[0];
  const comment = `${name?.[lang]}: ${reason?.[lang]}`;
  const replay = useJob<"replay">(
    usi ? { op: "replay", variant: "shogi", lang, usi, comment } : null,
  );
  const game = replay.result ?? replay.latest;
  const route = gameRoute(words, game, true);
  const walk = useWalk(route, useStop(""), hasKeys);
  const frame = route?.frames[walk.index];
  if (!usi || !frame) return null;
  return (
    <section class="card replaying" aria-label={words.listed} data-sfen={frame.sfen}>
      <Listed games={games} game={game} onChoose={choose} />
      <Preview sfen={frame.sfen} marks={frame.marks} near="sente" />
      <GameView game={game} walk={walk} parting={solved?.parting} />
      {games.length > 1 && (
        <div class="row start">
          <button type="button" onClick={() => onIntend(usi)}>
            {words.deduce.intend}
          </button>
          {kif && (
            <button type="button" onClick={() => download("games.kif", Uint8Array.from(kif))}>
              {words.saveAll}
            </button>
          )}
        </div>
      )}
    </section>
  );
}
