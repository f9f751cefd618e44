import type { VNode } from "preact";

import type { Source } from "../engine/protocol";
import { useWords } from "../words";
import { Scientific, outwards, range } from "./numbers";

/** Our bounds take too long for a page. The build reads their stored results from docs/research. */
declare const STORED_BOUNDS: { command: string; lower: string; upper: string }[];

const roughly = (ratio: number): number => Number(ratio.toPrecision(ratio < 10 ? 3 : 2));

/** Each pair of bounds as a bar on a log scale, with a line at the estimate. */
export function BoundsChart({
  sources,
  estimate,
}: {
  sources: Source[];
  estimate?: number;
}): VNode {
  const words = useWords();
  const rows = [
    ...sources.map((source) => ({
      ...source,
      origin: source.cited ? words.cited : words.computedHere,
      style: source.cited ? "cited" : "computed",
    })),
    ...STORED_BOUNDS.map(({ command, lower, upper }) => ({
      name: "shogi-reach",
      lower: outwards(lower, "down"),
      upper: outwards(upper, "up"),
      origin: words.storedRun(command),
      style: "ours",
    })),
  ];
  const first = Math.floor(Math.log10(Math.min(...rows.map((row) => row.lower))));
  const last = Math.ceil(Math.log10(Math.max(...rows.map((row) => row.upper))));
  const across = (value: number): number => (100 * (Math.log10(value) - first)) / (last - first);

  return (
    <figure class="bounds" style={{ "--decades": last - first }}>
      <ol>
        {rows.map(({ name, origin, style, lower, upper }) => (
          <li key={name + origin}>
            <p>
              <b>{name}</b> <small>{origin}</small>
            </p>
            <div class="track" aria-hidden="true">
              <div
                class={`span ${style}`}
                style={{ left: `${across(lower)}%`, width: `${across(upper) - across(lower)}%` }}
              />
              {estimate !== undefined && (
                <div class="needle" style={{ left: `${across(estimate)}%` }} />
              )}
            </div>
            <p class="ends">
              <Scientific value={lower} digits={style === "cited" ? undefined : 3} />
              {words.to}
              <Scientific value={upper} digits={style === "cited" ? undefined : 3} />{" "}
              <small>
                {words.ratio} {words.number(roughly(upper / lower))}
              </small>
            </p>
          </li>
        ))}
      </ol>
      <div class="axis" aria-hidden="true">
        {range(first, last).map((power) => (
          <span key={power} style={{ left: `${across(10 ** power)}%` }}>
            10<sup>{power}</sup>
          </span>
        ))}
      </div>
      <figcaption class="legend">
        <span class="key needle-key">{words.estimateMark}</span>
      </figcaption>
    </figure>
  );
}
