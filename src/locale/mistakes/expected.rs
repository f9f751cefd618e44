//! What should have come in place of a mistake.

use std::fmt;

use crate::locale::Lang;
use crate::notation::Expected;

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&phrase(Lang::En, *self))
    }
}

#[rustfmt::skip]
pub(super) fn phrase(lang: Lang, expected: Expected) -> String {
    use Expected::*;
    match expected {
        Position => say!(lang, "a position (SFEN, startpos or a link) or a KIF, KI2, BOD, CSA or JKF record", "局面（SFEN・startpos・リンク）か棋譜（KIF・KI2・BOD・CSA・JKF）"),
        Sfen => say!(lang, "an SFEN", "SFEN "),
        EndOfPosition => say!(lang, "the end of the position", "局面の終わり"),
        Turn => say!(lang, "the side to move, b or w", "手番（b か w）"),
        Hands => say!(lang, "the pieces in hand, or -", "持駒（なければ -）"),
        ClosingBracket => say!(lang, "] after the pieces in hand", "持駒の後の ] "),
        PieceLetter => say!(lang, "a piece, one of PLNSGBRK", "駒の文字（PLNSGBRK）"),
        MovesKeyword => say!(lang, "the word \"moves\" before the moves", "指し手の前の moves "),
        PieceOrDot => say!(lang, "a piece or ・", "駒か「・」"),
        EndOfRank => say!(lang, "the end of the rank", "段の終わり"),
        PieceInHand => say!(lang, "a piece in hand, or なし", "持駒か「なし」"),
        HandLabel => say!(lang, "先手の持駒 or 後手の持駒", "「先手の持駒」か「後手の持駒」"),
        Ranks => say!(lang, "a diagram whose ranks begin with |", "各段が | で始まる図面"),
        HeaderDiagramOrMove => say!(lang, "a header, a diagram or a move", "対局情報・図面・指し手のどれか"),
        JapaneseMove => say!(lang, "a move such as ７六歩", "「７六歩」のような指し手"),
        Piece => say!(lang, "a piece", "駒の名前"),
        Origin => say!(lang, "the square that the piece leaves, as in (77)", "(77) のような移動元"),
        Square => say!(lang, "a square such as 7f or 76", "７六 や 7f のような位置"),
        Time => say!(lang, "a time in brackets", "括弧で囲んだ消費時間"),
        MoveOrEnding => say!(lang, "a move, the end of the game or a * comment", "指し手・終局・* で始まるコメントのどれか"),
        EndOfMove => say!(lang, "the end of the move", "指し手の終わり"),
        CsaMove => say!(lang, "a move such as +7776FU", "+7776FU のような指し手"),
        CsaStatement => say!(lang, "a move, a time, an ending or a ' comment", "指し手・消費時間・終局・' で始まるコメントのどれか"),
        CsaPiecesOrTurn => say!(lang, "more pieces, or the side to move", "駒の続きか手番"),
        CsaCell => say!(lang, "a piece such as +FU, or *", "+FU のような駒か * "),
        CsaPlacement => say!(lang, "a square and a piece, such as 82HI", "82HI のような位置と駒"),
        PieceCode => say!(lang, "a piece such as FU", "FU のような駒の名前"),
        RankLabel(rank) => say!(lang, "the label of rank {rank}", "{rank}段目を示す数字"),
        CsaRank(rank) => say!(lang, "rank P{rank}", "P{rank} の段"),
        WesternMove => say!(lang, "a move such as P7g-7f, or the end of the game", "P7g-7f のような指し手か終局"),
        Plies => say!(lang, "a number of plies", "手数"),
        YesOrNo => say!(lang, "1 or 0", "1 か 0 "),
        Clue => say!(lang, "a clue, such as \"no promote\" or \"#3: check\" (a title or a remark begins with //)", "「成る手なし」「3手目は王手」のような条件（題名や注記は // か ※ で始めます）"),
        EndOfClue => say!(lang, "another test, a comma before the next move, or ; to end the clue", "指し手の性質、「の直後に」、条件の終わり（; か改行）のどれか"),
        MoveTest => say!(lang, "a test of a move, such as sente, B, drop, check, file=2 or \"同歩\"", "「先手」「角」「打つ」「王手」「2筋」「同歩」のような指し手の性質"),
        PieceTest => say!(lang, "a test of a piece, such as any, gote, G, major, file=6 or piece=28", "「駒」「後手」「金」「大駒」「6筋」「駒=28」のような駒の性質"),
        Amount => say!(lang, "a test of a move, or how often it is made: no, some, all or a number goes in front", "指し手の性質か、「あり」「なし」「2回」のような回数（そういう手の全部についての条件は「すべての」で始めます）"),
        Comparison => say!(lang, "one of = < > != <= >=, or = before a range", "= < > ≠ ≦ ≧ のどれか（範囲には =）"),
        Attribute => say!(lang, "a value of the same sort, such as file@1 for a file or kind@-2 for a kind", "同じ種類の値（筋なら 筋@1、駒種なら 駒種@-2 など）"),
        Number => say!(lang, "a number up to 99, or a range from low to high", "99 までの数か、小さい順に書いた範囲"),
        FileOrRank => say!(lang, "a number from 1 to 9", "1 から 9 の数"),
        FirstSquare => say!(lang, "the square on which a piece starts, such as 28", "28 のような、初形でその駒がある位置"),
        Moment => say!(lang, "which move: a ply, -2 for two plies back, ^ for the first of a sequence, or as in (1st check) with no @ inside", "どの手かの指定（手数、2手前なら -2、連続する手の最初なら ^、@ を含まない (初王手) の形）"),
        Direction => say!(lang, "head, tail, left, right or beside; or after to, attacks", "「頭」「尻」「左」「右」「隣」か、行先なら「当たり」"),
        Brackets => say!(lang, "brackets to show how much this word covers", "どこまでに掛かるかを示す括弧"),
        Notation => say!(lang, "part of a move in Japanese notation, such as 同歩, 金右 or 77角打", "「同歩」「金右」「77角打」のような棋譜表記"),
        PartialDiagram => say!(lang, "pieces such as ▲58玉 △57金 59空, or nine ranks of SFEN with ? for any square and * for the rest of a rank", "「▲58玉 △57金 59空」のような配置か、不問の枡を ?、段の残りを * とした SFEN の9段"),
        Symbol(symbol) => say!(lang, "{symbol}", "{symbol} "),
    }
}
