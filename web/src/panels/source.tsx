import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { Journey } from "../address";
import type { Catalog, Item, Reading, Start } from "../engine/protocol";
import { type Place, fragment } from "../place";
import { CopyButton, IconButton, capitalized } from "../widgets";
import { useWords } from "../words";
import { useImporting } from "./importing";

interface Props {
  catalog: Catalog;
  start: Start;
  journey: Journey;
  show: (change: Partial<Place>) => void;
}

/** The position as text: where it comes in, and where it goes out. */
export function Source({ catalog, start, journey, show }: Props): VNode {
  const words = useWords();
  const { place } = journey;
  const importing = useImporting(place, show);
  const chooser = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<{ sfen: string; text: string } | null>(null);
  const text = draft?.sfen === place.sfen ? draft.text : place.sfen;
  const load = (input: string | Blob): void =>
    void importing.read(input).then((isRead) => isRead && setDraft(null));

  const mistake = importing.mistake ?? journey.mistake;
  const alert = useRef<HTMLParagraphElement>(null);
  useEffect(() => alert.current?.scrollIntoView({ block: "nearest" }), [mistake]);

  const changeStart = (next: Start | undefined): void => {
    if (!next) return;
    // A position that has been worked on is kept, to be judged from the other start.
    const isKept = next.variant === place.variant && place.sfen !== start.sfen;
    show({ variant: next.variant, handicap: next.handicap, sfen: isKept ? place.sfen : next.sfen });
  };
  const options = (areHandicaps: boolean): VNode[] =>
    catalog.starts
      .map((at, index) => ({ at, index }))
      .filter(({ at }) => (at.handicap !== null) === areHandicaps)
      .map(({ at, index }) => (
        <option key={index} value={index}>
          {words.startName(at.name, areHandicaps)}
        </option>
      ));

  return (
    <section class="card source" aria-label={words.source}>
      <div class="row">
        <p class="note">{words.sourceHint}</p>
        <select
          aria-label={words.startLabel}
          title={words.startLabel}
          value={catalog.starts.indexOf(start)}
          onChange={(event) => changeStart(catalog.starts[Number(event.currentTarget.value)])}
        >
          <optgroup label={words.variants}>{options(false)}</optgroup>
          <optgroup label={words.handicaps}>{options(true)}</optgroup>
        </select>
      </div>
      <textarea
        rows={2}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        aria-label={words.sourceLabel}
        aria-invalid={mistake !== null && text !== place.sfen}
        value={text}
        onFocus={(event) => text === place.sfen && event.currentTarget.select()}
        onInput={({ currentTarget, inputType }) => {
          setDraft({ sfen: place.sfen, text: currentTarget.value });
          if (inputType === "insertFromPaste") load(currentTarget.value);
        }}
        onKeyDown={(event) => {
          if (event.key === "Escape") setDraft(null);
          if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
          event.preventDefault();
          load(text);
        }}
      />
      {mistake !== null && (
        <p class="mistake" role="alert" ref={alert}>
          {capitalized(mistake)}
        </p>
      )}
      {importing.reading && (
        <Items reading={importing.reading} sfen={place.sfen} onPick={importing.pick} />
      )}
      <div class="row start">
        {text === place.sfen ? (
          <CopyButton label={words.copySfen} text={() => place.sfen} />
        ) : (
          <button type="button" class="primary" onClick={() => load(text)}>
            {words.load}
          </button>
        )}
        <CopyButton
          label={words.copyLink}
          text={() => new URL(fragment(place), location.href).href}
        />
        <button type="button" onClick={() => chooser.current?.click()}>
          {words.open}
        </button>
      </div>
      <input
        type="file"
        hidden
        ref={chooser}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) load(file);
          // Otherwise the same file could not be opened twice.
          currentTarget.value = "";
        }}
      />
      {importing.isDropping && <div class="dropping">{words.dropHere}</div>}
    </section>
  );
}

interface ItemsProps {
  reading: Reading;
  /** The position on the board. */
  sfen: string;
  onPick: (index: number) => void;
}

/** The positions of the latest text, and what it says of the one on the board. */
function Items({ reading, sfen, onPick }: ItemsProps): VNode {
  const words = useWords();
  const { items } = reading;
  const isChosen = items[reading.current]?.sfen === sfen;
  const current = isChosen ? reading.current : items.findIndex((item) => item.sfen === sfen);
  const item = items[current];
  const name = ({ line, title, mistake }: Item, index: number): string =>
    reading.is_record
      ? words.afterMove(index)
      : [words.line(line), title, mistake && words.unreadable].filter(Boolean).join(": ");
  const before = items.findLastIndex((at, index) => index < current && at.sfen);
  const after = items.findIndex((at, index) => index > current && at.sfen);
  const mistakes = items.filter((at) => at.mistake);
  const remarks = [
    [item?.title, item?.used && capitalized(item.used)].filter(Boolean).join(" — "),
    item?.foul && words.foul(item.foul),
    reading.is_cut && words.cut(items.length),
  ];
  return (
    <>
      {items.length > 1 && (
        <div class="row items">
          <IconButton
            icon="back"
            label={words.back}
            disabled={before < 0}
            onClick={() => onPick(before)}
          />
          <select
            aria-label={words.choose}
            value={current}
            onChange={(event) => onPick(Number(event.currentTarget.value))}
          >
            <option value={-1} hidden>
              {words.choose}
            </option>
            {items.map((at, index) => (
              <option key={index} value={index}>
                {name(at, index)}
              </option>
            ))}
          </select>
          <IconButton
            icon="next"
            label={words.next}
            disabled={after < 0}
            onClick={() => onPick(after)}
          />
        </div>
      )}
      {remarks.filter(Boolean).map((remark) => (
        <p key={remark} class="note remark">
          {remark}
        </p>
      ))}
      {item && mistakes[0] && (
        <p class="mistake">
          {words.mistakes(mistakes.length)} {capitalized(mistakes[0].mistake ?? "")}
        </p>
      )}
    </>
  );
}
