/** The count broken down: exactly by ply, and as estimates by kind. */

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

import { useWords } from "../words";
import { scientific } from "./numbers";
import type { CensusRow, Split } from "./stored";

const COLUMNS = ["positions", "new_positions", "games", "mate_positions", "mates"] as const;

interface TableProps {
  label: string;
  headings: string[];
  children: ComponentChildren;
}

/** It scrolls sideways by itself on a phone, so the keyboard must be able to reach it. */
function Table({ label, headings, children }: TableProps): VNode {
  return (
    <div class="table" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function ByPly({ rows }: { rows: CensusRow[] }): VNode {
  const words = useWords();
  const shown = (count?: string): string => (count ? BigInt(count).toLocaleString(words.lang) : "");
  return (
    <section class="card by-ply">
      <h2>{words.byPly}</h2>
      <p class="note">{words.byPlyIntro}</p>
      <Table
        label={words.byPly}
        headings={[words.plies, ...COLUMNS.map((key) => words.columns[key])]}
      >
        {rows.map((row) => (
          <tr key={row.ply}>
            <th scope="row">{row.ply}</th>
            {COLUMNS.map((key) => (
              <td key={key}>{shown(row[key])}</td>
            ))}
          </tr>
        ))}
      </Table>
    </section>
  );
}

export function ByKind({ splits }: { splits: Split[] }): VNode {
  const words = useWords();
  const [chosen, choose] = useState(0);
  const { by = "", parts = [] } = splits[chosen] ?? {};
  const sum = parts.reduce((sum, part) => sum + part.estimate, 0);
  const most = Math.max(...parts.map((part) => part.estimate));
  const mates = splits.flatMap((split) => split.parts).find((part) => part.value === "mate");
  const named = (key: number | string): string => words.parts[key] ?? String(key);
  const percent = (share: number): string =>
    share < 1e-4 ? "< 0.01%" : `${(100 * share).toFixed(2)}%`;
  return (
    <section class="card by-kind">
      <h2>{words.byKind}</h2>
      {mates && <p>{words.checkmates(scientific(mates.estimate, 2))}</p>}
      <div class="row start" role="group" aria-label={words.splitBy}>
        {splits.map((split, index) => (
          <button
            key={split.by}
            type="button"
            class="chip"
            aria-pressed={index === chosen}
            onClick={() => choose(index)}
          >
            {words.splits[split.by]}
          </button>
        ))}
      </div>
      <Table
        label={words.byKind}
        headings={[words.splits[by] ?? "", words.columns.positions, words.margin, words.share]}
      >
        {parts.map(({ value, estimate, interval: [low = 0, high = 0] }) => (
          <tr key={value}>
            <th scope="row">{named(value)}</th>
            <td>{scientific(estimate, 3)}</td>
            <td>± {((100 * Math.max(estimate - low, high - estimate)) / estimate).toFixed(2)}%</td>
            <td class="share">
              <span>{percent(estimate / sum)}</span>
              <i style={{ width: `${(100 * estimate) / most}%` }} />
            </td>
          </tr>
        ))}
      </Table>
      <p class="note">{words.byKindNote}</p>
    </section>
  );
}
