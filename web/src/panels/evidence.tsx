import type { VNode } from "preact";

import type { Retracted } from "../engine/protocol";
import { Activity, capitalized } from "../widgets";
import { useWords } from "../words";
import { GameView } from "./game";
import type { Inquiry } from "./inquiry";
import { Steps } from "./steps";
import type { Walk } from "./walk";

/** The game to a reachable position, or the refutation of an unreachable one. */
export function Evidence({ inquiry, walk }: { inquiry: Inquiry; walk: Walk }): VNode {
  const words = useWords();
  const { check, proof, deepProof, game } = inquiry;
  const checked = check.result?.[0];
  if (checked?.steps.length) return <Refutation steps={checked.steps} walk={walk} />;
  if (checked?.answer.verdict !== "reachable") {
    return <p class="note">{(checked ?? (check.isSlow || check.error)) && words.noGameYet}</p>;
  }
  const answer = proof.result?.[0].answer;
  return (
    <>
      <Activity job={proof}>{words.findingGame}</Activity>
      {answer && !game && <p class="note">{capitalized(answer.hint ?? "")}</p>}
      {game && (
        <>
          <div class="row">
            <p class="summary">{game.summary}</p>
            {!answer?.shortest && !inquiry.isDeep && (
              <button type="button" class="quiet" onClick={() => inquiry.choose({ isDeep: true })}>
                {words.shorter}
              </button>
            )}
          </div>
          <Activity job={deepProof}>{words.findingGame}</Activity>
          <GameView game={game} walk={walk} />
        </>
      )}
    </>
  );
}

function Refutation({ steps, walk }: { steps: Retracted[]; walk: Walk }): VNode {
  const words = useWords();
  const alone = steps[0]?.squares.length ? words.marksIntro : words.noMarksIntro;
  return (
    <>
      <p class="note">{steps.length > 1 ? words.treeIntro : alone}</p>
      <Steps
        class="tree"
        label={words.tabs.why}
        steps={steps}
        walk={walk}
        depth={(step) => step.depth}
      >
        {({ move, label, reason, omitted }) => (
          <>
            <b>{move ? words.before(label) : words.thePosition}</b>{" "}
            <span>{capitalized(reason)}</span>
            {omitted > 0 && <small>{words.omitted(omitted)}</small>}
          </>
        )}
      </Steps>
    </>
  );
}
