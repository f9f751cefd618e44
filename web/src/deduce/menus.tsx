import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { range } from "../count/numbers";
import { useWords } from "../words";

/** Puts a clue together from words of the language. */
export function Menus({ plies, onAdd }: { plies: number; onAdd: (clue: string) => void }): VNode {
  const said = useWords().deduce;
  // Choices are kept by their places, so that they outlast a change of language.
  const [chosen, setChosen] = useState<Partial<Record<string, number>>>({});
  const forms = [...said.forms, ...range(1, plies).map(said.atPly)];
  const menus = said.menus.map(([name, words], index) => ({ name, words, key: String(index) }));
  const test = menus.flatMap(({ words, key }) => words[(chosen[key] ?? 0) - 1] ?? []).join(" ");
  const clue = test && forms[chosen.form ?? 0]?.[1].replace("…", test);

  const menu = (key: string, name: string, options: string[]): VNode => (
    <label key={key}>
      <small>{name}</small>
      <select
        value={chosen[key] ?? 0}
        onChange={(event) => setChosen({ ...chosen, [key]: Number(event.currentTarget.value) })}
      >
        {options.map((option, index) => (
          <option key={option} value={index}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <form
      class="menus"
      onSubmit={(event) => {
        event.preventDefault();
        if (clue) onAdd(clue);
        setChosen({ form: chosen.form });
      }}
    >
      {menu(
        "form",
        said.which,
        forms.map(([name]) => name),
      )}
      {menus.map(({ name, words, key }) => menu(key, name, [said.any, ...words]))}
      <div class="row">
        <output>{clue}</output>
        <button type="submit" class="primary" disabled={!clue}>
          {said.add}
        </button>
      </div>
    </form>
  );
}
