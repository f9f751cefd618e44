import type { Kind, Piece } from "../editor/diagram";
import type { Tray } from "../editor/edits";
import type { Color, Lang } from "../engine/protocol";
import { deduceEn } from "./deduce";
import { roughTime } from "./time";

const KINDS: Record<Kind, [plain: string, promoted?: string]> = {
  K: ["king"],
  R: ["rook", "dragon"],
  B: ["bishop", "horse"],
  G: ["gold"],
  S: ["silver", "promoted silver"],
  N: ["knight", "promoted knight"],
  L: ["lance", "promoted lance"],
  P: ["pawn", "tokin"],
};

type Names = Partial<Record<string, string>>;

const number = (count: number): string => count.toLocaleString("en");
/** A length of time, roughly. */
function duration(seconds: number): string {
  const [count, unit] = roughTime(seconds);
  return `about ${count} ${{ second: "s", minute: "min", hour: "h" }[unit]}`;
}
const gameName = (name: string): string =>
  ({ gorogoro: "goro goro shogi", judkins: "Judkins shogi" })[name] ?? name;
const side = (color: Color): string => (color === "sente" ? "Sente" : "Gote");

export const en = {
  lang: "en" as Lang,
  number,
  title: "shogi-reach: can this position arise?",
  views: { position: "Can it arise?", count: "How many can?", deduce: "Clues" },
  deduce: deduceEn,
  otherLanguage: "日本語",
  examples: "Examples",
  local: "Everything runs in this browser. No position is sent anywhere.",
  repository: "Source and manual",
  licences: "Licences",

  editor: "Position editor",
  board: "Board",
  box: "Piece box",
  side,
  turn: "to move",
  toMove: (color: Color) => `${side(color)} to move`,
  tray: (tray: Tray) => (tray === "box" ? "Piece box" : `${side(tray)}’s hand`),
  square: (square: string) => square,
  piece: ({ color, kind, promoted }: Piece) => `${color} ${KINDS[kind][Number(promoted)] ?? ""}`,
  held: (kind: Kind, count: number) => `${KINDS[kind][0]}: ${count}`,
  atFault: "at fault",
  tried: ({ color }: Piece) => `${color}’s king is tried here`,
  kingCanStand: "a king can stand here",
  promote: "Promote",
  unpromote: "Unpromote",
  changeSide: "Change side",
  remove: "Remove",
  undo: "Undo",
  redo: "Redo",
  flip: "Flip the board",
  reset: "Start",
  resetTitle: "Set up the starting position",
  clear: "Clear",
  clearTitle: "Put every piece in the box",
  rest: "Rest to gote",
  restTitle: "Put the spare pieces in gote’s hand",
  help: "How to edit",
  helpRows: [
    [
      "Move",
      "Drag a piece, or tap it and then where it goes. Drag it well away from the board to remove it.",
    ],
    ["Turn over", "Double-tap or right-click a piece to promote it or change its side."],
    ["Side to move", "Tap Sente or Gote beside the hands."],
    [
      "Keyboard",
      "Arrows move about the board, and Enter picks up and puts down. K R B G S N L P place sente’s " +
        "pieces, and small letters gote’s. + promotes, X changes side and Delete removes. Off the " +
        "board, ← and → step through a game. Ctrl+Z undoes, and Ctrl+Shift+Z redoes.",
    ],
    [
      "Open",
      "Paste or drop SFEN, USI, a lishogi link, BOD, KIF, KI2, CSA or JKF anywhere on the page.",
    ],
  ] as [string, string][],

  verdict: "Verdict",
  checking: "Checking…",
  searched: (nodes: number) => `${number(nodes)} positions`,
  cancel: "Cancel",
  cancelled: "Cancelled.",
  again: "Run again",
  crashed: (detail: string) => `The search stopped, perhaps for lack of memory (${detail}).`,
  complete: "Complete it",
  uncomplete: "Stop completing",
  adopt: "Use this completion",
  completions: (reachable: number, tried: number, unknown: number) =>
    `Reachable completions: ${number(reachable)} of ${number(tried)}` +
    (unknown > 0 ? `, and ${number(unknown)} unknown.` : "."),
  dots: " Dots show where the missing king can stand.",
  searchFurther: "Search further",
  kingSquare: (color: Color) => `${side(color)}’s king`,
  anySquare: "Any square",
  kingHint: "Or tap an empty square.",
  noSide: "The diagram names no side to move. Tap Sente or Gote to choose.",
  ifToMove: (color: Color, verdict: string) => `With ${color} to move: ${verdict}`,
  brokenLink: "This link cannot be read",
  brokenLinkHint: "It may have been cut short. Copy the whole of it, or set the position up here.",
  emptyLink: "The link has no position in it.",

  tabs: { game: "Game", why: "Why not", last: "Last moves", solve: "Solve" },
  findingGame: "Finding a game…",
  noGameYet: "A reachable position gets its game here, and an unreachable one its refutation.",
  noGame: "The position is reachable, but no game to it was found.",
  length: (plies: number) => (plies === 1 ? "1 ply" : `${plies} plies`),
  isShortest: "No game is shorter.",
  leastPlies: (least: number) => `The shortest has at least ${least}.`,
  shortening: "Looking for a shorter one…",
  shorter: "Look further",
  resume: "Look again",
  showShorter: (plies: number) => `Show ${plies} plies`,
  moves: "Moves",
  start: "Start",
  ply: (ply: number, label: string) => `${ply}. ${label}`,
  first: "First",
  back: "Back",
  next: "Next",
  last: "Last",
  leave: "Back to the position",
  adoptStep: "Check this",
  adoptStepTitle: "Make this the position to check",
  saveKif: "Save KIF",
  saveCsa: "Save CSA",
  copyUsi: "Copy USI",
  copied: "Copied",
  notCopied: "Could not copy",

  treeIntro: "Every way of taking moves back ends in an impossible position. Pick one to see it.",
  marksIntro: "The pieces at fault are marked in red.",
  thePosition: "The position",
  before: (label: string) => `Before ${label}`,
  omitted: (count: number) => `${number(count)} more last moves are not listed.`,

  retracting: "Taking moves back…",
  takeBackIntro: "Pick a move to take it back.",
  ways: (reachable: number, all: number) =>
    reachable === all ? `${all} ways` : `${reachable} of ${all} possible`,
  filtered: (count: number) => `The tsume filter hides ${number(count)} more.`,
  allFiltered: (count: number) =>
    `The tsume filter hides every legal last move (${number(count)}). Untick it above to see them.`,
  noLastMoves: "Only a complete position with no static fault has last moves.",
  checksOnly: "Tsume: sente checks on every move",
  takenBack: "Taken back",
  putBack: (label: string) => `Play ${label} again`,

  solveIntro: "Count the games of an exact length that lead from the start to this position.",
  plies: "Plies",
  solve: "Solve",
  shortest: "Find the shortest",
  solving: "Solving…",
  games: (count: string, mayBeMore: boolean) =>
    `${mayBeMore ? "at least " : ""}${BigInt(count).toLocaleString("en")} game${count === "1" ? "" : "s"}`,
  solution: (index: number) => `Game ${index}`,
  listed: "Games found",
  saveFigure: "Save the diagram",
  saveAll: "Save these games",
  extend: "Add a move",
  extendTitle: "The next moves after which the problem is sound",
  extending: "Trying each move…",
  repetition: "The count ignores the rules on repetition.",

  source: "Position",
  sourceLabel: "SFEN, or a position or game in any other form",
  sourceHint: "Paste or drop SFEN, KIF, CSA, a link…",
  startLabel: "Game and start",
  variants: "Games",
  handicaps: "Handicaps",
  startName: (name: string, isHandicap: boolean) =>
    gameName(name).replace(/./, (first) => first.toUpperCase()) + (isHandicap ? " handicap" : ""),
  load: "Load",
  open: "Open a file",
  copySfen: "Copy SFEN",
  copyLink: "Copy link",
  dropHere: "Drop a position or a game",
  choose: "Positions in the text",
  positions: (count: number) => `${number(count)} positions to choose from`,
  line: (line: number, file?: string) => (file ? `${file}, line ${line}` : `Line ${line}`),
  afterMove: (ply: number) => (ply === 0 ? "The first position" : `After move ${ply}`),
  unreadable: "cannot be read",
  mistakes: (count: number) => `${number(count)} of these cannot be read.`,
  cut: (count: number) => `Only the first ${number(count)} positions are listed.`,
  foul: (why: string) => `The last move is a foul: ${why}`,
  tooLarge: (mebibytes: number) => `The page reads at most ${mebibytes} MiB. Split the file.`,
  hasTerms:
    "The page leaves out this problem’s own start and frozen squares. The command uses them.",
  cannotOpen: "That cannot be opened as a file.",

  about: (game: string, figure: string, _value: number, digits: number) =>
    `About ${figure} positions can arise in ${gameName(game)}: a number of ${digits} digits.`,
  proven: (lower: string, upper: string, firstDigit: string | null) =>
    `It is proven that the number lies between ${lower} and ${upper}` +
    (firstDigit ? `, so its first digit is ${firstDigit}.` : "."),
  caveat:
    "These are the positions with sente to move, and a position and its mirror image count as two. " +
    "The first figure is an estimate from random positions. The proof uses no sampling, but it " +
    "includes case analyses by the program, and has not been refereed by a journal.",
  boundsTitle: "What has been proven",
  boundsIntro:
    "Each bar is a range in which the number is proven to lie, so a shorter bar says more. Each " +
    "step of the scale is ten times the one before.",
  simplerProof: "shogi-reach, the simpler proof",
  fullProof: "shogi-reach, the full proof",
  best: "Best",
  ratio: (ratio: number) => `a factor of ${number(ratio)}`,
  estimateMark: "The estimate",
  estimateTitle: "Estimate it yourself",
  estimateIntro:
    "This browser sets up positions at random and sees what share of them can arise. The more " +
    "samples it draws, the narrower the margin of error.",
  samples: "Samples",
  size: (samples: number, seconds?: number) =>
    number(samples) + (seconds === undefined ? "" : ` (${duration(seconds)})`),
  run: "Run",
  stop: "Stop",
  preparing: "Preparing…",
  drawn: (samples: number, secondsLeft?: number) =>
    `${number(samples)} so far` +
    (secondsLeft === undefined ? "" : `; ${duration(secondsLeft)} left`),
  finished: (samples: number) => `Finished, with ${number(samples)} samples.`,
  stoppedAt: (samples: number) => `Stopped early, with ${number(samples)} samples.`,
  interval: (low = "", high = "") => `Between ${low} and ${high}, with 95% confidence`,
  forResearchers: "For researchers",
  relativeError: "Standard error, as a share of the estimate",
  upToMirror: "With mirror images counted once",
  seed: "Seed",
  seedNote: "A run with the same seed draws the same samples, here and in the command.",
  to: " to ",
  thisRun: "This run and its margin",
  published: "Ishii and Tanaka’s estimate",
  convergence: "The estimate and its margin against the number of samples",
  byPly: "Move by move",
  byPlyIntro:
    "Exact counts after each number of plies from the start. A position is new if no shorter game " +
    "leads to it. The rules on repetition are ignored.",
  columns: {
    positions: "Positions",
    new_positions: "New positions",
    games: "Games",
    mate_positions: "Mate positions",
    mates: "Mating games",
  },
  byKind: "What the positions are like",
  checkmates: (figure: string) => `About ${figure} of them are checkmates.`,
  splitBy: "Split by",
  splits: { check: "Check", "in-hand": "Pieces in hand", promoted: "Promoted pieces" } as Names,
  parts: { none: "None", check: "Check", mate: "Mate" } as Names,
  margin: "Margin",
  share: "Share",
  byKindNote:
    "Each figure is an estimate, and lies within its margin with 95% confidence. The pieces of " +
    "both sides are counted together.",
  references: "Sources",
  ourEstimate: (value: string, low: string, high: string, samples: number) =>
    `The estimate is shogi-reach’s own, from ${number(samples)} samples: ${value}, and between ` +
    `${low} and ${high} with 95% confidence. Its method is in the project’s docs/research/estimate.md.`,
  ourProof: "The proofs by shogi-reach are in the project’s docs/bounds.md.",
  ourCensus: "The tables are its own too. Their methods are in docs/research/census.md.",
  papers: [
    "Masato Shinoda, “The number of the legal positions in Shogi”.",
    "Miyako, Kiya and Ono, IPSJ technical report, 2022.",
  ],
  theirEstimate:
    "Ishii and Tanaka’s estimate counts mirror images once, so the chart shows it doubled.",
};
