import type { Kind } from "../editor/diagram";
import type { Color } from "../engine/protocol";
import type { en } from "./en";
import { deduceJa } from "./deduce";
import { roughTime } from "./time";

const KINDS: Record<Kind, [plain: string, promoted?: string]> = {
  K: ["玉"],
  R: ["飛", "龍"],
  B: ["角", "馬"],
  G: ["金"],
  S: ["銀", "成銀"],
  N: ["桂", "成桂"],
  L: ["香", "成香"],
  P: ["歩", "と金"],
};

const number = (count: number): string => count.toLocaleString("ja");
/** A length of time, roughly. */
function duration(seconds: number): string {
  const [count, unit] = roughTime(seconds);
  return `約${count}${{ second: "秒", minute: "分", hour: "時間" }[unit]}`;
}

/** The names of the powers of ten thousand. */
const MYRIADS = [
  ..."万億兆京垓秭穣溝澗正載極",
  "恒河沙",
  "阿僧祇",
  "那由他",
  "不可思議",
  "無量大数",
];

/** Three digits of a number of at least ten thousand, as it is said. */
function spoken(value: number): string {
  const power = Math.floor(Math.log10(value) / 4);
  return `${Number((value / 1e4 ** power).toPrecision(3))}${MYRIADS[power - 1] ?? ""}`;
}
const side = (color: Color): string => (color === "sente" ? "先手" : "後手");

export const ja: typeof en = {
  lang: "ja",
  number,
  title: "shogi-reach：この局面は実現可能か",
  views: { position: "局面の判定", count: "局面の数", deduce: "推理将棋" },
  deduce: deduceJa,
  otherLanguage: "English",
  examples: "例",
  local: "計算はすべてこのブラウザで行います。局面が外部に送られることはありません。",
  repository: "ソースとマニュアル",
  licences: "ライセンス",

  editor: "局面編集",
  board: "盤面",
  box: "駒箱",
  side,
  turn: "手番",
  toMove: (color) => `${side(color)}番`,
  tray: (tray) => (tray === "box" ? "駒箱" : `${side(tray)}の持駒`),
  square: (square) =>
    square.charAt(0) + "一二三四五六七八九".charAt("abcdefghi".indexOf(square.charAt(1))),
  piece: ({ color, kind, promoted }) => `${side(color)}の${KINDS[kind][Number(promoted)] ?? ""}`,
  held: (kind, count) => `${KINDS[kind][0]} ${count}枚`,
  atFault: "原因の駒",
  tried: ({ color }) => `${side(color)}玉を仮に配置`,
  kingCanStand: "玉を置ける位置",
  promote: "成る",
  unpromote: "成りを戻す",
  changeSide: "先後を反転",
  remove: "駒箱へ",
  undo: "元に戻す",
  redo: "やり直す",
  flip: "盤を回転",
  reset: "初形",
  resetTitle: "初形に並べる",
  clear: "全て駒箱",
  clearTitle: "すべての駒を駒箱に入れる",
  rest: "残り全部",
  restTitle: "余った駒をすべて後手の持駒にする",
  help: "操作方法",
  helpRows: [
    [
      "動かす",
      "駒をドラッグするか、駒と行き先を順にタップします。盤から離れた所で放すと駒箱に入ります。",
    ],
    ["裏返す", "駒をダブルタップまたは右クリックすると、成り・先後が順に切り替わります。"],
    ["手番", "駒台の「先手」「後手」をタップします。"],
    [
      "キーボード",
      "矢印キーで枡目を移動し、Enter で駒を持つ・置く。K R B G S N L P で先手の駒、小文字で後手の駒を" +
        "置きます。+ で成り、X で先後反転、Delete で駒箱へ。盤の外では ← → で手順を再生します。" +
        "Ctrl+Z で元に戻し、Ctrl+Shift+Z でやり直します。",
    ],
    [
      "読み込む",
      "SFEN、USI、lishogi のリンク、BOD、KIF、KI2、CSA、JKF を、ページのどこにでも貼り付け・ドロップできます。",
    ],
  ],

  verdict: "判定",
  checking: "判定中…",
  searched: (nodes) => `${number(nodes)}局面`,
  cancel: "中止",
  cancelled: "中止しました。",
  again: "再実行",
  crashed: (detail) => `探索が止まりました。メモリ不足かもしれません（${detail}）。`,
  complete: "補完して判定",
  uncomplete: "補完をやめる",
  adopt: "盤に反映",
  completions: (reachable, tried, unknown) =>
    `${number(tried)}通りの補完のうち${number(reachable)}通りが実現可能` +
    (unknown > 0 ? `、${number(unknown)}通りが不明です。` : "です。"),
  dots: "盤上の点は、省略された玉を置ける位置です。",
  searchFurther: "さらに探索",
  kingSquare: (color) => `${side(color)}玉の位置`,
  anySquare: "指定しない",
  kingHint: "空いた枡をタップしても選べます。",
  noSide: "図面に手番の指定がありません。駒台の「先手」「後手」で指定できます。",
  ifToMove: (color, verdict) => `${side(color)}番なら${verdict}`,
  brokenLink: "リンクを読み込めません",
  brokenLinkHint:
    "途中で切れているかもしれません。リンク全体をコピーし直すか、盤に並べてください。",
  emptyLink: "リンクに局面が含まれていません。",

  tabs: { game: "手順", why: "理由", last: "最終手", solve: "手数を指定" },
  findingGame: "手順を探しています…",
  noGameYet: "実現可能な局面には初形からの手順を、不可能な局面にはその理由を、ここに表示します。",
  noGame: "実現可能ですが、手順は見つかりませんでした。",
  length: (plies) => `${plies}手`,
  isShortest: "これが最短です。",
  leastPlies: (least) => `最短でも${least}手は必要です。`,
  shortening: "より短い手順を探索中…",
  shorter: "さらに探す",
  resume: "探し直す",
  showShorter: (plies) => `${plies}手を表示`,
  moves: "指し手",
  start: "初形",
  ply: (ply, label) => `${ply} ${label}`,
  first: "最初",
  back: "戻る",
  next: "進む",
  last: "最後",
  leave: "元の局面に戻る",
  adoptStep: "これを判定",
  adoptStepTitle: "この局面を判定する",
  saveKif: "KIF で保存",
  saveCsa: "CSA で保存",
  copyUsi: "USI をコピー",
  copied: "コピーしました",
  notCopied: "コピーできません",

  treeIntro: "どう逆算しても、ありえない局面に行き着きます。選ぶとその局面を盤に表示します。",
  marksIntro: "原因の駒を赤で示しています。",
  thePosition: "問題の局面",
  before: (label) => `${label}の直前`,
  omitted: (count) => `ほか${number(count)}通りの最終手は省略しています。`,

  retracting: "逆算しています…",
  takeBackIntro: "指し手を選ぶと一手戻します。",
  ways: (reachable, all) =>
    reachable === all ? `${all}通り` : `${all}通り中${reachable}通りが可能`,
  filtered: (count) => `ほか${number(count)}通りは王手の条件で除いています。`,
  allFiltered: (count) =>
    `合法な最終手は${number(count)}通りありますが、王手の条件に合うものはありません。上のチェックを外すと表示します。`,
  noLastMoves: "最終手を調べられるのは、駒がそろっていて配置に反則のない局面だけです。",
  checksOnly: "先手の手は王手に限る（詰将棋の逆算）",
  takenBack: "戻した手",
  putBack: (label) => `${label}を指し直す`,

  solveIntro: "初形からちょうどその手数でこの局面に至る手順を、すべて数えます。",
  plies: "手数",
  solve: "解く",
  shortest: "最短を探す",
  solving: "解いています…",
  games: (count, mayBeMore) =>
    `${BigInt(count).toLocaleString("ja")}通り${mayBeMore ? "以上" : ""}`,
  solution: (index) => `解${index}`,
  saveFigure: "図面を保存",
  saveAll: "解をまとめて保存",
  extend: "1手延ばす",
  extendTitle: "加えても完全作になる次の一手",
  extending: "一手ずつ検討しています…",
  listed: "見つかった解",
  repetition: "千日手の規定は考えずに数えています。",

  source: "局面",
  sourceLabel: "SFEN、またはほかの形式の局面・棋譜",
  sourceHint: "SFEN・KIF・CSA・URL を貼り付け",
  startLabel: "種類と手合割",
  variants: "種類",
  handicaps: "駒落ち",
  startName: (name) => name,
  load: "読み込む",
  open: "ファイルを開く",
  copySfen: "SFEN をコピー",
  copyLink: "リンクをコピー",
  dropHere: "局面・棋譜をここにドロップ",
  choose: "読み込んだ局面",
  positions: (count) => `${number(count)}局面から選ぶ`,
  line: (line, file) => (file ? `${file}の${line}行目` : `${line}行目`),
  afterMove: (ply) => (ply === 0 ? "開始局面" : `${ply}手目まで`),
  unreadable: "読み込めません",
  mistakes: (count) => `${number(count)}件は読み込めません。`,
  cut: (count) => `最初の${number(count)}局面だけを表示しています。`,
  foul: (why) => `最終手は反則です：${why}`,
  tooLarge: (mebibytes) => `読み込めるのは ${mebibytes} MiB までです。ファイルを分割してください。`,
  hasTerms:
    "この作品の開始局面と不動駒の指定は、ブラウザ版では使いません。コマンド版では使えます。",
  cannotOpen: "ファイルとして開けません。",

  about: (game, figure, value, digits) =>
    `${game}で実現可能な局面は約 ${figure} 通り（${spoken(value)}）、${digits}桁の数です。`,
  proven: (lower, upper, firstDigit) =>
    `${lower} 以上 ${upper} 以下であること` +
    (firstDigit ? `、したがって最上位の数字が ${firstDigit} であること` : "") +
    "は証明されています。",
  caveat:
    "先手番の局面だけを数え、左右を反転した局面は別のものとしています。最初の数は、無作為に並べた局面からの" +
    "推定値です。証明のほうは無作為抽出に頼りませんが、プログラムによる場合分けを含み、学術誌の査読は" +
    "受けていません。",
  boundsTitle: "証明されている範囲",
  boundsIntro:
    "局面の数がこの中にあると証明された範囲です。棒が短いほど絞り込めています。目盛は一つ進むごとに" +
    "10倍になります。",
  simplerProof: "shogi-reach（簡易な証明）",
  fullProof: "shogi-reach（精密な証明）",
  best: "最良",
  ratio: (ratio) => `${ratio < 1e4 ? ratio : spoken(ratio)}倍の開き`,
  estimateMark: "推定値",
  estimateTitle: "自分で推定してみる",
  estimateIntro:
    "このブラウザで駒を無作為に並べ、実現可能な局面の割合を調べます。標本を増やすほど誤差は小さくなります。",
  samples: "標本数",
  size: (samples, seconds) =>
    spoken(samples) + (seconds === undefined ? "" : `（${duration(seconds)}）`),
  run: "実行",
  stop: "停止",
  preparing: "準備中…",
  drawn: (samples, secondsLeft) =>
    `標本数 ${number(samples)}` +
    (secondsLeft === undefined ? "" : `、残り${duration(secondsLeft)}`),
  finished: (samples) => `完了しました（標本数 ${number(samples)}）。`,
  stoppedAt: (samples) => `途中で停止しました（標本数 ${number(samples)}）。`,
  interval: (low = "", high = "") => `信頼度95%で ${low} 〜 ${high}`,
  forResearchers: "研究者向けの情報",
  relativeError: "相対標準誤差",
  upToMirror: "左右反転を同一視した場合",
  seed: "乱数のシード",
  seedNote: "シードが同じなら、コマンド版でも同じ標本になります。",
  to: " 〜 ",
  thisRun: "今回の推定と誤差の幅",
  published: "石井・田中の推定",
  convergence: "標本数に対する推定値と誤差の幅",
  byPly: "手数ごとの数",
  byPlyIntro:
    "初形からの手数ごとに、正確に数えたものです。「初出」は、それより短い手順では現れない局面です。" +
    "千日手の規定は考えていません。",
  columns: {
    positions: "局面",
    new_positions: "初出の局面",
    games: "手順",
    mate_positions: "詰みの局面",
    mates: "詰みの手順",
  },
  byKind: "局面の内訳",
  checkmates: (figure) => `詰んでいる局面は約 ${figure} 通りです。`,
  splitBy: "分け方",
  splits: { check: "王手", "in-hand": "持駒の枚数", promoted: "成駒の枚数" },
  parts: { none: "なし", check: "王手", mate: "詰み" },
  margin: "誤差",
  share: "割合",
  byKindNote: "いずれも推定値で、誤差は信頼度95%の幅です。駒の枚数は先手と後手の合計です。",
  references: "出典",
  ourEstimate: (value, low, high, samples) =>
    `推定値は shogi-reach によるもので、標本数 ${number(samples)} で ${value}（信頼度95%で ${low} 〜 ` +
    `${high}）です。方法は配布物の docs/research/estimate.md にあります。`,
  ourProof: "shogi-reach の証明は、配布物の docs/bounds.md にあります。",
  ourCensus: "表も shogi-reach によるもので、方法は docs/research/census.md にあります。",
  papers: [
    "篠田正人「将棋における実現可能局面数について」",
    "都・木谷・小野、情報処理学会研究報告、2022年",
  ],
  theirEstimate: "石井・田中の推定は左右反転を同一視しているため、グラフでは2倍して示しています。",
};
