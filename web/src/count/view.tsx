/** The second view: how many positions are reachable. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { useJob } from "../engine/job";
import type { Estimate } from "../engine/protocol";
import { explain } from "../widgets";
import { useWords } from "../words";
import { BoundsChart } from "./bounds";
import { Convergence } from "./convergence";
import { Scientific } from "./numbers";
import { type Plan, type Sampling, useSampling } from "./sampling";

const FIRST: Plan = { samples: 1e6, seed: 1 };
const SIZES = [1e5, 1e6, 1e7, 1e8];

export function CountView(): VNode {
  const words = useWords();
  const job = useJob<"bounds">({ op: "bounds", lang: words.lang });
  const sampling = useSampling(FIRST);
  const [figures, latest, error] = [
    job.shown,
    sampling.history.at(-1),
    sampling.error ?? job.error,
  ];
  return (
    <div class="counts">
      <section class="card">
        <h2>{words.boundsTitle}</h2>
        <p class="note">{words.boundsIntro}</p>
        {figures && <BoundsChart sources={figures.sources} estimate={latest?.estimate} />}
      </section>
      <section class="card" aria-busy={sampling.isRunning} aria-label={words.estimateTitle}>
        <h2>{words.estimateTitle}</h2>
        <p class="note">{words.estimateIntro}</p>
        <Controls sampling={sampling} />
        <progress
          aria-label={words.samples}
          max={sampling.plan.samples}
          value={latest?.samples ?? 0}
        />
        {error && (
          <p class="mistake" role="alert">
            {explain(words, error)}
          </p>
        )}
        <Readout latest={latest} isRunning={sampling.isRunning} />
        {figures && (
          <Convergence
            history={sampling.history}
            samples={sampling.plan.samples}
            published={figures.published}
          />
        )}
      </section>
    </div>
  );
}

function Controls({ sampling }: { sampling: Sampling }): VNode {
  const words = useWords();
  const [samples, setSamples] = useState(FIRST.samples);
  const [seed, setSeed] = useState(String(FIRST.seed));
  return (
    <form
      class="row start"
      onSubmit={(event) => {
        event.preventDefault();
        sampling.start({ samples, seed: Number(seed) });
      }}
    >
      <label>
        {words.samples}
        <select value={samples} onChange={(event) => setSamples(Number(event.currentTarget.value))}>
          {SIZES.map((size) => (
            <option key={size} value={size}>
              {words.number(size)}
            </option>
          ))}
        </select>
      </label>
      <label>
        {words.seed}
        <input
          type="number"
          inputMode="numeric"
          required
          min={0}
          max={Number.MAX_SAFE_INTEGER}
          value={seed}
          onInput={(event) => setSeed(event.currentTarget.value)}
        />
      </label>
      <div class="row">
        <button type="submit" class="primary">
          {words.run}
        </button>
        <button type="button" disabled={!sampling.isRunning} onClick={sampling.stop}>
          {words.stop}
        </button>
      </div>
    </form>
  );
}

function Readout({ latest, isRunning }: { latest?: Estimate; isRunning: boolean }): VNode {
  const words = useWords();
  const magnitude = (value: number): number => Math.floor(Math.log10(value));
  // Digits down to the second of the standard error, as on the command line.
  const digits = latest
    ? Math.max(1, magnitude(latest.estimate) - magnitude(latest.std_error) + 1)
    : 0;
  const figure = (value: number | undefined, shown = digits): VNode | string =>
    value === undefined ? "–" : <Scientific value={value} digits={shown} />;
  return (
    <div class="readout" data-estimate={latest?.estimate}>
      <p class="headline">{isRunning && !latest ? words.preparing : figure(latest?.estimate)}</p>
      <dl>
        <dt>{words.interval}</dt>
        <dd>
          {figure(latest?.interval[0])}
          {latest && words.to}
          {latest && figure(latest.interval[1])}
        </dd>
        <dt>{words.relativeError}</dt>
        <dd>{figure(latest && latest.std_error / latest.estimate, 1)}</dd>
        <dt>{words.upToMirror}</dt>
        <dd>{figure(latest?.up_to_mirror)}</dd>
        <dt>{words.samples}</dt>
        <dd>{words.number(latest?.samples ?? 0)}</dd>
      </dl>
    </div>
  );
}
