import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { CountView } from "./count/view";
import { DeduceView } from "./deduce/view";
import { PieceImage } from "./editor/piece";
import type { Catalog } from "./engine/protocol";
import { Footer } from "./footer";
import { useJob } from "./jobs/job";
import { PositionView } from "./panels/view";
import { fragmentOf } from "./state/address";
import { useJourney } from "./state/journey";
import { VIEWS } from "./state/place";
import { explain } from "./widgets";
import { WORDS, WordsContext, preferredLang, rememberLang, useWords } from "./words";

export function App(): VNode {
  const [lang, setLang] = useState(preferredLang);
  const words = WORDS[lang];
  const job = useJob<"catalog">({ op: "catalog" });
  const catalog = job.result;
  useLayoutEffect(() => {
    document.documentElement.lang = words.lang;
    document.title = words.title;
  }, [words]);

  const switchLang = (): void => {
    const next = lang === "en" ? "ja" : "en";
    rememberLang(next);
    setLang(next);
  };
  return (
    <WordsContext.Provider value={words}>
      {catalog ? (
        <Page catalog={catalog} onSwitchLang={switchLang} />
      ) : (
        <p class="splash">{job.error ? explain(words, job.error) : words.preparing}</p>
      )}
    </WordsContext.Provider>
  );
}

function Page({
  catalog,
  onSwitchLang,
}: {
  catalog: Catalog;
  onSwitchLang: () => void;
}): VNode | null {
  const words = useWords();
  const journey = useJourney(catalog);
  // A view that has been opened is only hidden afterwards, so that its work goes on.
  const [opened, setOpened] = useState<string[]>([]);
  if (!journey) return null;
  const { place } = journey;
  if (!opened.includes(place.view)) setOpened([...opened, place.view]);

  const link = (view: typeof place.view): VNode => (
    <a
      key={view}
      href={fragmentOf({ ...place, view })}
      aria-current={place.view === view ? "page" : undefined}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        journey.look({ view });
      }}
    >
      {words.views[view]}
    </a>
  );
  return (
    <>
      <header>
        <h1>
          <PieceImage piece={{ color: "sente", kind: "P", promoted: true }} inverted={false} />
          <span>shogi-reach</span>
        </h1>
        <nav>{VIEWS.map(link)}</nav>
        <button
          type="button"
          class="quiet"
          lang={words.lang === "en" ? "ja" : "en"}
          onClick={onSwitchLang}
        >
          {words.otherLanguage}
        </button>
      </header>
      <main>
        <div hidden={place.view !== "position"}>
          <PositionView catalog={catalog} journey={journey} />
        </div>
        <div hidden={place.view !== "count"}>
          {opened.includes("count") && <CountView catalog={catalog} journey={journey} />}
        </div>
        <div hidden={place.view !== "deduce"}>
          {opened.includes("deduce") && <DeduceView journey={journey} />}
        </div>
      </main>
      <Footer />
    </>
  );
}
