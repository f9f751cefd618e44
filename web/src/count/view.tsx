/** The second view: how many positions are reachable. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Catalog, Figures } from "../engine/protocol";
import { useJob } from "../jobs/job";
import type { Journey } from "../state/journey";
import { Activity } from "../widgets";
import { useWords } from "../words";
import { BoundsChart } from "./bounds";
import { LiveEstimate } from "./live";
import { magnitude, scientific } from "./numbers";
import { type Stored, storedFor } from "./stored";
import { ByKind, ByPly } from "./tables";

export function CountView({ catalog, journey }: { catalog: Catalog; journey: Journey }): VNode {
  const words = useWords();
  const { place } = journey;
  const variant = place.counted ?? place.subject.variant;
  const games = catalog.starts.filter((start) => start.handicap === null);
  const name = games.find((game) => game.variant === variant)?.name[words.lang] ?? "";
  const job = useJob<"bounds">({ op: "bounds", variant, lang: words.lang });
  const figures = job.latest?.variant === variant ? job.latest : undefined;
  // A run goes on behind the other view, but none begins there.
  const [sampled, setSampled] = useState(variant);
  if (place.view === "count" && sampled !== variant) setSampled(variant);
  const stored = storedFor(variant);
  const { estimate } = stored.estimate;
  const [lower, upper] = [scientific(stored.best.lower, 3), scientific(stored.best.upper, 3)];
  const isOneDigit =
    magnitude(stored.best.lower) === magnitude(stored.best.upper) && lower[0] === upper[0];

  return (
    <div class="counts">
      <section class="card answer">
        <div class="row start" role="group" aria-label={words.variants}>
          {games.map((game) => (
            <button
              key={game.variant}
              type="button"
              class="chip"
              aria-pressed={game.variant === variant}
              onClick={() => journey.look({ counted: game.variant })}
            >
              {words.startName(game.name[words.lang], false)}
            </button>
          ))}
        </div>
        <h2>{words.about(name, scientific(estimate, 2), estimate, magnitude(estimate) + 1)}</h2>
        <p class="proven">{words.proven(lower, upper, isOneDigit ? lower.charAt(0) : null)}</p>
        <p class="note">{words.caveat}</p>
      </section>
      <section class="card">
        <h2>{words.boundsTitle}</h2>
        <p class="note">{words.boundsIntro}</p>
        {job.error && <Activity job={job}>{words.preparing}</Activity>}
        {figures && <BoundsChart sources={figures.sources} stored={stored} />}
      </section>
      {sampled === variant && (
        <LiveEstimate
          key={variant}
          variant={variant}
          expected={estimate}
          published={figures?.published ?? null}
        />
      )}
      <ByPly rows={stored.census} />
      {stored.splits.length > 0 && <ByKind splits={stored.splits} />}
      {figures && <References figures={figures} stored={stored} />}
    </div>
  );
}

function References({ figures, stored }: { figures: Figures; stored: Stored }): VNode {
  const words = useWords();
  const { published, sources } = figures;
  const { estimate, interval, samples } = stored.estimate;
  const [value = "", low = "", high = ""] = [estimate, ...interval].map((at) => scientific(at, 5));
  return (
    <section class="card references">
      <h2>{words.references}</h2>
      <ul>
        <li>{words.ourEstimate(value, low, high, samples)}</li>
        <li>{words.ourProof}</li>
        <li>{words.ourCensus}</li>
        {sources.length > 0 && words.papers.map((paper) => <li key={paper}>{paper}</li>)}
        {published && (
          <li>
            {words.theirEstimate}{" "}
            <a href={`https://arxiv.org/abs/${published.arxiv}`} rel="noreferrer" target="_blank">
              arXiv:{published.arxiv}
            </a>
          </li>
        )}
      </ul>
    </section>
  );
}
