/** The first view: a position, and everything that is asked about it. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Journey } from "../address";
import type { Marks } from "../editor/board";
import { type Diagram, census, other, parse, squaresOf, write } from "../editor/diagram";
import { Editor } from "../editor/editor";
import { Tools } from "../editor/tools";
import type { Catalog, Color } from "../engine/protocol";
import { isInField, useWindowEvent } from "../events";
import { EXAMPLES } from "../examples";
import { type Place, TABS, type Tab } from "../place";
import { useWords } from "../words";
import { Evidence } from "./evidence";
import { useInquiry } from "./inquiry";
import { LastMovesPanel } from "./last-moves";
import { SolvePanel } from "./solve";
import { Source } from "./source";
import { Tabs } from "./tabs";
import { VerdictCard } from "./verdict";
import { WalkBar, gameRoute, refutationRoute, useWalk } from "./walk";

export function PositionView({ catalog, journey }: { catalog: Catalog; journey: Journey }): VNode {
  const words = useWords();
  const { place } = journey;
  const inquiry = useInquiry(place, catalog);
  const [near, setNear] = useState<Color>("sente");
  const [pointed, setPointed] = useState<{ sfen: string; move: string | null } | null>(null);

  const checked = inquiry.check.result?.[0];
  const routes = {
    evidence:
      refutationRoute(words, checked) ??
      gameRoute(words, inquiry.game, !checked?.answer.completion),
    last: null,
    solve: gameRoute(words, inquiry.solution, true),
  };
  const walk = useWalk(routes[place.tab], place.view === "position");
  const sfen = walk.frame?.sfen ?? place.sfen;
  const completion = checked?.answer.completion;
  const marks: Marks = walk.frame?.marks ?? {
    guilty: checked?.steps[0]?.squares,
    open: completion && [...completion.sente_king, ...completion.gote_king],
    moved: place.tab === "last" && pointed?.sfen === sfen ? squaresOf(pointed.move) : [],
  };

  const show = (change: Partial<Place>): void => {
    walk.leave();
    journey.go({ view: "position", plies: null, trail: [], ...change });
  };
  const edit = (diagram: Diagram): void => show({ sfen: write(diagram) });
  useWindowEvent("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    if (place.view !== "position" || isInField(event)) return;
    event.preventDefault();
    if (event.shiftKey && journey.canRedo) journey.redo();
    if (!event.shiftKey && journey.canUndo) journey.undo();
  });
  const [even] = catalog.starts;
  const start =
    catalog.starts.find((at) => at.variant === place.variant && at.handicap === place.handicap) ??
    even;

  const isRefuted = inquiry.check.shown?.[0].answer.verdict === "unreachable";
  const names: Record<Tab, string> = {
    ...words.tabs,
    evidence: words.tabs[isRefuted ? "why" : "game"],
  };
  const panels: Record<Tab, () => VNode> = {
    evidence: () => <Evidence inquiry={inquiry} walk={walk} />,
    last: () => (
      <LastMovesPanel
        journey={journey}
        inquiry={inquiry}
        onPoint={(move) => setPointed({ sfen, move })}
      />
    ),
    solve: () => (
      <SolvePanel
        key={place.sfen}
        journey={journey}
        inquiry={inquiry}
        walk={walk}
        most={catalog.max_plies}
      />
    ),
  };

  return (
    <>
      <div class="examples" role="group" aria-label={words.examples}>
        <span class="caption">{words.examples}</span>
        {EXAMPLES.map((example) => (
          <button
            key={example.place.sfen}
            type="button"
            class="chip"
            aria-pressed={example.place.sfen === place.sfen}
            onClick={() => show(example.place)}
          >
            {example.name[words.lang]}
          </button>
        ))}
      </div>
      <div class="desk">
        <Editor
          sfen={sfen}
          marks={marks}
          near={near}
          set={census(parse(start.sfen))}
          promoting={catalog.promoting}
          onEdit={edit}
        >
          {walk.frame ? (
            <WalkBar walk={walk} onAdopt={() => show({ sfen })} />
          ) : (
            <Tools
              diagram={parse(sfen)}
              start={parse(start.sfen)}
              journey={journey}
              onEdit={edit}
              onFlip={() => setNear(other(near))}
            />
          )}
        </Editor>
        <div class="panels">
          <VerdictCard journey={journey} inquiry={inquiry} />
          <Tabs
            tabs={TABS}
            names={names}
            current={place.tab}
            onChoose={(tab) => journey.amend({ tab })}
          >
            {panels[place.tab]()}
          </Tabs>
          <Source catalog={catalog} start={start} journey={journey} show={show} />
        </div>
      </div>
      <details class="help">
        <summary>{words.help}</summary>
        <dl>
          {words.helpRows.map(([term, text]) => (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </details>
    </>
  );
}
