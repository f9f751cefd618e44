/** The page's own words. Verdicts, reasons and moves come from the engine. */

import { createContext } from "preact";
import { useContext } from "preact/hooks";

import type { Lang } from "../engine/protocol";
import { en } from "./en";
import { ja } from "./ja";

export type Words = typeof en;

export const WORDS: Record<Lang, Words> = { en, ja };
export const WordsContext = createContext(en);
export const useWords = (): Words => useContext(WordsContext);

const STORED = "shogi-reach.v1.lang";

/** The language last switched to, or else the first of the browser's that the page speaks. */
export function preferredLang(): Lang {
  const codes = [
    storage()?.getItem(STORED),
    ...navigator.languages.map((tag) => tag.split("-")[0]),
  ];
  return codes.find((code) => code === "en" || code === "ja") ?? "en";
}

export function rememberLang(lang: Lang): void {
  storage()?.setItem(STORED, lang);
}

/** A browser that blocks cookies refuses storage too. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
