/**
 * A place as a link. It is all in the fragment, which is not sent to any server: a problem may be
 * unpublished. The library reads the keys about the position, and this file the others.
 */

import type { Position, VariantName } from "../engine/protocol";
import { OUTLOOK, type Outlook, type Place, TABS, VIEWS, textOf } from "./place";

const join = (parts: (string | false | null)[]): string => parts.filter(Boolean).join("&");

/** Unlike `encodeURIComponent`, this takes any text, and leaves no bracket to end a link early. */
const encoded = (text: string): string => new URLSearchParams({ "": text }).toString().slice(1);

/** The engine is asked with this very text, so `check` of a link agrees with the page. */
export function linkOf(position: Position): string {
  return join([
    `#sfen=${textOf(position).replaceAll(" ", "_").replaceAll("+", "%2B")}`,
    position.turn === "customary" && "turn=unnamed",
    position.variant !== "shogi" && `variant=${position.variant}`,
    position.handicap && `handicap=${position.handicap}`,
    position.complete && "complete=1",
    position.king && `king=${position.king}`,
  ]);
}

export function fragmentOf(place: Place): string {
  return join([
    linkOf(place.subject),
    place.tab !== OUTLOOK.tab && `tab=${place.tab}`,
    place.plies !== null && `plies=${place.plies}`,
    place.tsume && "tsume=1",
    place.view !== OUTLOOK.view && `view=${place.view}`,
    place.counted && `game=${place.counted}`,
    place.view === "deduce" && place.clues !== null && `clues=${encoded(place.clues)}`,
  ]);
}

/** The whole address. A position that came in the query moves to the fragment. */
export function addressOf(place: Place): string {
  if (place.broken) return place.broken.link;
  const address = new URL(fragmentOf(place), location.href);
  if (address.searchParams.has("sfen")) address.search = "";
  return address.href;
}

/** The part of an address that is meant to name a position, if there is one. */
export function positionIn({ hash, search }: URL): string | undefined {
  const isCut = hash.length > 1 && !hash.includes("=");
  return [hash, search].find((part) => /[#?&]sfen=/.test(part)) ?? (isCut ? hash : undefined);
}

/** What a link says besides its position. */
export function outlookIn(link: string, variants: VariantName[]): Outlook {
  const given = new URLSearchParams(link.trim().replaceAll(/[#?]/g, "&"));
  const plies = given.get("plies") ?? "";
  return {
    view: VIEWS.find((view) => view === given.get("view")) ?? OUTLOOK.view,
    tab: TABS.find((tab) => tab === given.get("tab")) ?? OUTLOOK.tab,
    plies: plies === "shortest" ? plies : /^\d{1,6}$/.test(plies) ? Number(plies) : null,
    tsume: given.get("tsume") === "1",
    counted: variants.find((name) => name === given.get("game")) ?? null,
    clues: given.get("clues"),
  };
}
