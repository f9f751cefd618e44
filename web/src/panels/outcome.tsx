/** What a count of games has come to, for a diagram or for clues. */

import type { VNode } from "preact";

import type { Op } from "../engine/calls";
import type { Game, Solutions } from "../engine/protocol";
import type { Job } from "../jobs/job";
import { Activity, capitalized, classes } from "../widgets";
import { useWords } from "../words";
import { Badge, toneOf } from "./verdict";

export function Outcome({ job, solutions }: { job: Job<Op>; solutions?: Solutions }): VNode {
  const words = useWords();
  const { solved, name, reason } = solutions ?? {};
  const count = solved?.games ?? solved?.at_least;
  // While it searches, "unknown" would read as its answer.
  const hasVerdict = job.status !== "running" || solved?.verdict !== "unknown";
  return (
    <div class={classes("solving", { slow: job.isSlow })}>
      <Activity job={job}>{words.solving}</Activity>
      <div
        class="solved"
        role="status"
        aria-busy={job.status === "running"}
        data-verdict={solved?.verdict}
      >
        {solved && name && reason && (
          <>
            {hasVerdict && (
              <h3 class={toneOf(solved.verdict)} title={words.repetition}>
                <Badge verdict={solved.verdict} />
                {capitalized(name[words.lang])}{" "}
                <span>{count && count !== "0" && words.games(count, solved.games === null)}</span>
              </h3>
            )}
            <p class="reason">{capitalized(reason[words.lang])}</p>
          </>
        )}
      </div>
    </div>
  );
}

interface ListedProps {
  /** In USI. */
  games: string[];
  /** The one on show. */
  game: Game | undefined;
  onChoose: (usi: string) => void;
}

export function Listed({ games, game, onChoose }: ListedProps): VNode {
  const words = useWords();
  return (
    <div class="trail" role="group" aria-label={words.listed}>
      {games.map((usi, index) => (
        <button
          key={usi}
          type="button"
          class="chip"
          aria-pressed={usi === game?.usi}
          onClick={() => onChoose(usi)}
        >
          {words.solution(index + 1)}
        </button>
      ))}
    </div>
  );
}
