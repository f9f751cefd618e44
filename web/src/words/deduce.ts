/** The words of the view for clues. Its examples and menus are in the clue language itself. */

import { range } from "../count/numbers";

type Pair = [string, string];
const lines = (...clues: string[]): string => clues.join("\n");
const nine = (word: (line: number) => string): string[] => range(1, 9).map(word);

export const deduceEn = {
  intro:
    "A game from the usual start ends in mate, with both sides helping. Which games fit the clues? " +
    "Type one clue on each line, or add them from the menus.",
  clues: "Clues",
  examples: [
    ["Sound", lines("mate 9", "last: knight drop", "some attacks(rook)", "some decline")],
    ["Cooked", lines("mate 9", "no promote", "last: rook drop file=7", "#2: gold")],
    ["A position", lines("mate 8", 'end: diagram("▲78玉 △87と")', "2 rook")],
  ] as [Pair, ...Pair[]],
  which: "Which move",
  /** Each with its clue, in which … stands for the test. */
  forms: [
    ["Some move", "some …"],
    ["No move", "no …"],
    ...range(1, 4).map((count) => [`Exactly ${count}`, `${count} …`]),
    ["The first check", "1st check: …"],
    ["The mate", "last: …"],
  ] as Pair[],
  atPly: (ply: number): Pair => [`Ply ${ply}`, `#${ply}: …`],
  menus: [
    ["Side", ["sente", "gote"]],
    [
      "Piece",
      "pawn lance knight silver gold bishop rook king tokin horse dragon major promoted".split(" "),
    ],
    ["File", nine((file) => `file=${file}`)],
    ["Rank", nine((rank) => `rank=${rank}`)],
    [
      "What it does",
      [
        ..."drop capture promote decline check up back sideways 同".split(" "),
        "attacks(bishop)",
        "attacks(rook)",
      ],
    ],
  ] as [string, string[]][],
  any: "any",
  add: "Add the clue",
  help: "How to write clues",
  helpRows: [
    ["#3: bishop check", "Ply 3 is a check by a bishop. Every test in a row must hold."],
    ["no gote (gold | silver)", "| means or, and ! means not."],
    ["2 capture", "Exactly two. Also: some, no, at least 2, at most 2."],
    ["all sente ply>1: rank=3", "Every such move. Also: 1st check: …, 2nd drop: …"],
    ["some check, king .. drop", "A comma is the next move, and .. is a later one."],
    ["3 file of gote", "Gote’s moves land on three different files."],
    ['some "金右"', "As Japanese notation writes it."],
    ["#8: file=file@1+1", "Compare with ply 1. @-2 is two plies back."],
    ["last: to.head(gold)", "Directly in front of a gold. Also: tail, left, right, beside."],
    ["some board(2 major file=6)", "The position after a move. held(…) is about the hands."],
  ] as Pair[],
  findings: "Answer",
  readings: "What the clues mean",
  isLong:
    "From 10 plies on, the command is needed: “shogi-reach deduce” counts a problem of 10 in seconds, " +
    "and has more memory and cores for longer ones. This page may take hours, unless the clues are tight.",
  search: "Search here anyway",
  intended: "Intended game",
  intendedHint: "7g7f 3c3d … or a KIF",
  intend: "This is the intended game",
  proposals: "Clues to add",
};

export const deduceJa: typeof deduceEn = {
  intro:
    "初形から、先手と後手が協力して詰むまでの手順のうち、条件に合うものを数えます。条件は1行に一つずつ書くか、" +
    "メニューから追加してください。",
  clues: "条件",
  examples: [
    ["完全作", lines("9手で詰み", "最終手は桂打ち", "飛車取りあり", "不成あり")],
    ["余詰", lines("9手で詰み", "成る手なし", "最終手は7筋への飛車打ち", "2手目は金")],
    ["局面の条件", lines("8手で詰み", "詰め上がりは部分図「▲78玉 △87と」", "飛車の手は2回")],
  ],
  which: "どの手",
  forms: [
    ["ある", "…あり"],
    ["ない", "…なし"],
    ...range(1, 4).map((count): Pair => [`ちょうど${count}回`, `…は${count}回`]),
    ["初王手", "初王手は…"],
    ["最終手", "最終手は…"],
  ],
  atPly: (ply) => [`${ply}手目`, `${ply}手目は…`],
  menus: [
    ["手番", ["先手", "後手"]],
    ["駒", "歩 香 桂 銀 金 角 飛 玉 と金 馬 龍 大駒 成駒".split(" ")],
    ["筋", nine((file) => `${file}筋`)],
    ["段", nine((rank) => `${rank}段目`)],
    ["着手", "駒打ち 駒取り 成る手 不成 王手 上がる手 引く手 寄る手 同 角取り 飛車取り".split(" ")],
  ],
  any: "指定なし",
  add: "条件を追加",
  help: "条件の書き方",
  helpRows: [
    ["3手目は角の王手", "並べた性質はすべて成り立ちます。"],
    ["後手の(金または銀)なし", "否定は「金以外」のように書きます。"],
    ["駒取りは2回", "ほかに「あり」「なし」「2回以上」「2回以下」。"],
    ["すべての先手の駒取りは3段目", "ほかに「初王手は…」「2回目の駒打ちは…」。"],
    ["王手の直後に玉の後に駒打ちあり", "「の直後に」は次の手、「の後に」はそれ以降の手です。"],
    ["後手の筋は3種類", "後手の着手は三つの筋だけです。"],
    ["「金右」あり", "棋譜の表記のとおりに書きます。"],
    ["8手目は筋=筋@1+1", "初手と比べます。@-2 なら2手前です。"],
    ["最終手は行先.頭(金)", "金の頭への着手。ほかに「尻」「左」「右」「隣」。"],
    ["盤上(6筋の大駒2枚)あり", "着手後の局面。持駒は 駒台(…) です。"],
  ],
  findings: "結果",
  readings: "条件の意味",
  isLong:
    "10手以上の問題にはコマンド版（shogi-reach suiri）をお使いください。10手なら数秒で数えられ、長手数でも" +
    "多くのメモリとコアを使えます。このページでは、条件が厳しくないと何時間もかかることがあります。",
  search: "このページで探索する",
  intended: "作意",
  intendedHint: "▲７六歩 △３四歩 … や KIF",
  intend: "この手順を作意にする",
  proposals: "追加できる条件",
};
