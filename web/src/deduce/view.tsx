/** The third view: the games that fit some clues. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Refused } from "../engine/engine";
import { useJob } from "../jobs/job";
import { LISTED, MEMORY } from "../panels/inquiry";
import { Outcome } from "../panels/outcome";
import type { Journey } from "../state/journey";
import { classes, explain } from "../widgets";
import { useWords } from "../words";
import { Games } from "./games";
import { Menus } from "./menus";

/** The mates of more plies are not in the page, and are searched for only on request. */
const QUICK_PLIES = 9;
/** The count waits this many milliseconds for the next key. */
const PAUSE = 250;

function useSettled(text: string): string {
  const [settled, settle] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => settle(text), PAUSE);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

export function DeduceView({ journey }: { journey: Journey }): VNode {
  const words = useWords();
  const { lang, deduce: said } = words;
  const typed = journey.place.clues ?? said.examples[0][1];
  const [intended, intend] = useState("");
  const [text, game] = [useSettled(typed), useSettled(intended.trim())];
  /** The long problem that the user has asked to search. */
  const [wanted, want] = useState<string | null>(null);
  const isWanted = wanted === text;
  const job = useJob<"deduce">({
    op: "deduce",
    text,
    options: { format: "kif" },
    settings: { listed: LISTED, memory: MEMORY, without_each: !isWanted, intended: game || null },
    longest: isWanted ? null : QUICK_PLIES,
  });
  const isCounting = job.status === "running" && job.progress?.solutions.solved.games === null;
  // A quick count takes the place of the one before with no gap between.
  const found =
    job.result ?? (isCounting && !isWanted ? job.shown : undefined) ?? job.progress ?? job.shown;
  const isLong = (found?.solutions.solved.plies ?? 0) > QUICK_PLIES;
  const mistake = job.error instanceof Refused ? explain(words, job.error) : null;
  const write = (clues: string): void => journey.look({ clues });
  const add = (clue: string): void => write(`${typed.trimEnd()}\n${clue}`.trimStart());

  return (
    <div class={classes("deducing", { stale: typed !== text || isCounting })}>
      <section class="card" aria-label={said.clues}>
        <p class="note">{said.intro}</p>
        <div class="trail" role="group" aria-label={words.examples}>
          <span class="caption">{words.examples}</span>
          {said.examples.map(([name, clues]) => (
            <button
              key={name}
              type="button"
              class="chip"
              aria-pressed={clues === typed}
              onClick={() => {
                write(clues);
                intend("");
              }}
            >
              {name}
            </button>
          ))}
        </div>
        <textarea
          aria-label={said.clues}
          aria-invalid={mistake !== null}
          rows={6}
          spellcheck={false}
          autocapitalize="off"
          value={typed}
          onInput={(event) => write(event.currentTarget.value)}
        />
        <Menus plies={found?.solutions.solved.plies ?? QUICK_PLIES} onAdd={add} />
        <details class="help">
          <summary>{said.help}</summary>
          <dl>
            {said.helpRows.map(([clue, meaning]) => (
              <div key={clue}>
                <dt>{clue}</dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        </details>
      </section>

      <section class="card findings" aria-label={said.findings}>
        {mistake !== null ? (
          <p class="mistake" role="alert">
            {mistake}
          </p>
        ) : (
          (!isLong || isWanted) && <Outcome job={job} solutions={found?.solutions} />
        )}
        {isLong && (
          <div class="row">
            <p>{said.isLong}</p>
            {!isWanted && (
              <button type="button" onClick={() => want(text)}>
                {said.search}
              </button>
            )}
          </div>
        )}
        <ol class="readings" aria-label={said.readings}>
          {found?.clues[lang].map(({ meaning, needless }, index) => (
            <li key={index} class={classes("", { needless })}>
              {meaning} <small>{found.worths[lang][index]}</small>
            </li>
          ))}
        </ol>
        <label class="intended">
          {said.intended}
          <textarea
            rows={1}
            spellcheck={false}
            placeholder={said.intendedHint}
            value={intended}
            onInput={(event) => intend(event.currentTarget.value)}
          />
        </label>
        {found && (!isLong || isWanted) && <p class="advice">{found.advice[lang]}</p>}
        <ul class="proposals" aria-label={said.proposals}>
          {found?.proposals[lang]?.map(({ text, meaning }) => (
            <li key={text}>
              <button type="button" class="chip" title={meaning} onClick={() => add(text)}>
                {text}
              </button>
            </li>
          ))}
        </ul>
      </section>

      <Games
        solutions={found?.solutions}
        hasKeys={journey.place.view === "deduce"}
        onIntend={intend}
      />
    </div>
  );
}
