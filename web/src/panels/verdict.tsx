import type { VNode } from "preact";

import type { Journey } from "../address";
import type { Solutions, Verdict } from "../engine/protocol";
import { Activity, Icon, type IconName, capitalized } from "../widgets";
import { useWords } from "../words";
import type { Inquiry } from "./inquiry";

type Any = Verdict | Solutions["solved"]["verdict"];

const LOOKS: Record<Any, [tone: "good" | "bad" | "open", icon: IconName]> = {
  reachable: ["good", "check"],
  unreachable: ["bad", "close"],
  unknown: ["open", "question"],
  incomplete: ["open", "dots"],
  invalid: ["bad", "alert"],
  sound: ["good", "check"],
  cooked: ["bad", "alert"],
  unsolvable: ["bad", "close"],
};

export const toneOf = (verdict: Any): string => LOOKS[verdict][0];

export function Badge({ verdict }: { verdict: Any }): VNode {
  return (
    <span class={`badge ${toneOf(verdict)}`}>
      <Icon name={LOOKS[verdict][1]} />
    </span>
  );
}

export function VerdictCard({ journey, inquiry }: { journey: Journey; inquiry: Inquiry }): VNode {
  const words = useWords();
  const { check } = inquiry;
  const { answer, name } = check.shown?.[0] ?? {};
  const completion = answer?.completion;
  const button = (label: string, onClick: () => void, style?: string): VNode => (
    <button type="button" class={style} onClick={() => check.result && onClick()}>
      {label}
    </button>
  );
  return (
    <section
      class={`card verdict ${answer ? toneOf(answer.verdict) : ""}`}
      aria-label={words.verdict}
      aria-busy={check.status === "running"}
      data-verdict={check.result?.[0].answer.verdict}
    >
      <div role="status">
        {answer && (
          <>
            <h2>
              <Badge verdict={answer.verdict} />
              {capitalized(name ?? "")}
            </h2>
            <p class="reason">{capitalized(answer.reason)}</p>
            {completion && (
              <p class="note">
                {words.completions(completion.reachable, completion.tried, completion.unknown)}
                {completion.sente_king.length + completion.gote_king.length > 0 && words.dots}
              </p>
            )}
            {answer.hint && <p class="note">{capitalized(answer.hint)}</p>}
          </>
        )}
      </div>
      <Activity job={check}>{words.checking}</Activity>
      <div class="row actions">
        {answer?.verdict === "incomplete" &&
          !journey.place.complete &&
          button(words.complete, () => journey.go({ complete: true }), "primary")}
        {answer?.verdict === "unknown" &&
          !inquiry.isFurther &&
          button(words.searchFurther, () => inquiry.choose({ isFurther: true }))}
        {completion &&
          button(words.adopt, () => journey.go({ sfen: answer.sfen, complete: false }))}
        {journey.place.complete && (
          <button type="button" onClick={() => journey.go({ complete: false })}>
            {words.uncomplete}
          </button>
        )}
      </div>
    </section>
  );
}
