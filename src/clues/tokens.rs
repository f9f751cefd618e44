//! The words of the language, in English and Japanese.

use super::{Amount, Attribute, Direction, Flag, Relation};
use crate::notation::Fragment;
use crate::shogi::Color;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// A number or a range. A square is a number too.
    Range(u32, u32),
    /// A number or a range with the word for what it is, as in 2筋.
    Is(Attribute, u32, u32),
    Nth(u32),
    /// A piece, by its number.
    Kind(u8),
    Written(Fragment),
    /// The place and length of the text in quotes.
    Quoted(usize, usize),
    /// 9手で詰み.
    Length(u32),
    /// An amount after what it counts: of moves, of pieces, or of different values.
    Times(Amount),
    Pieces(Amount),
    Sorts(Amount),
    Side(Color),
    Flag(Flag),
    Attribute(Attribute),
    Relation(Relation),
    Direction(Direction),
    Word(Word),
    /// One of `( ) { } @ ^ + - . #`.
    Sign(char),
    Unknown,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Mate,
    In,
    Last,
    Colon,
    Separator,
    All,
    No,
    Some,
    At,
    Least,
    Most,
    Of,
    Next,
    Later,
    /// The sign, which binds less tightly than a space.
    Bar,
    /// The word, whose reach a reader could take in two ways.
    Or,
    Not,
    NotAfter,
    And,
    /// の, which is no more than a space.
    Possessive,
    Any,
    Attacks,
    /// These two follow a kind, as in 角取り and 角を取る.
    Threatened,
    Taken,
    Board,
    Held,
    Diagram,
    /// 、 means nothing after は, and is refused elsewhere.
    Pause,
}

/// Each token with its spellings. The longest that fits is taken.
#[rustfmt::skip]
pub(super) const VOCABULARY: &[(Token, &[&str])] = {
    use Token as T;
    &[
        (T::Word(Word::Mate), &["mate"]),
        (T::Word(Word::In), &["in"]),
        (T::Word(Word::Last), &["last", "end", "最終手", "詰め上がり", "詰上り", "終局図"]),
        (T::Is(Attribute::Ply, 1, 1), &["初手"]),
        (T::Nth(1), &["first", "初", "初の", "最初の", "初めての"]),
        (T::Word(Word::Colon), &[":", "は"]),
        (T::Word(Word::Pause), &["、"]),
        (T::Word(Word::Separator), &[";", "。", "\n", "\r"]),
        (T::Word(Word::All), &["all", "every", "すべての", "全ての"]),
        (T::Word(Word::No), &["no"]),
        (T::Word(Word::Some), &["some"]),
        (T::Word(Word::At), &["at"]),
        (T::Word(Word::Least), &["least"]),
        (T::Word(Word::Most), &["most"]),
        (T::Word(Word::Of), &["of"]),
        (T::Times(Amount::NO), &["なし", "無し", "はない", "がない", "はなかった", "がなかった"]),
        (T::Times(Amount::SOME), &["あり", "有り", "がある", "があった"]),
        (T::Word(Word::Next), &[",", "の直後に", "の次に"]),
        (T::Word(Word::Later), &["..", "の後に", "のあとに"]),
        (T::Word(Word::Bar), &["|"]),
        (T::Word(Word::Or), &["or", "または", "又は", "か"]),
        (T::Word(Word::Not), &["!", "not"]),
        (T::Word(Word::NotAfter), &["以外", "でない", "ではない"]),
        (T::Word(Word::And), &["and", "かつ", "で", "に", "へ"]),
        (T::Word(Word::Possessive), &["の", "が"]),
        (T::Word(Word::Any), &["any", "手", "着手", "指し手"]),
        (T::Word(Word::Attacks), &["attacks", "当たり"]),
        (T::Word(Word::Threatened), &["取り"]),
        (T::Word(Word::Taken), &["を取る"]),
        (T::Word(Word::Board), &["board", "盤上"]),
        (T::Word(Word::Held), &["held", "駒台"]),
        (T::Word(Word::Diagram), &["diagram", "部分図"]),

        (T::Side(Color::Sente), &["sente", "先手"]),
        (T::Side(Color::Gote), &["gote", "後手"]),
        (T::Flag(Flag::Drop), &["drop", "打つ", "打ち", "を打つ", "駒打ち", "駒を打つ"]),
        (T::Flag(Flag::Capture), &["capture", "駒取り", "駒を取る", "で取る"]),
        (T::Flag(Flag::Promote), &["promote", "成る", "成り", "成", "駒成り"]),
        (T::Flag(Flag::Decline), &["decline", "不成", "生"]),
        (T::Flag(Flag::Check), &["check", "王手"]),
        (T::Flag(Flag::Up), &["up", "上がる", "前進"]),
        (T::Flag(Flag::Back), &["back", "引く", "後退"]),
        (T::Flag(Flag::Sideways), &["sideways", "寄る"]),
        (T::Flag(Flag::Major), &["major", "大駒"]),
        (T::Flag(Flag::Promoted), &["promoted", "成駒", "成り駒"]),

        (T::Kind(1), &["P", "pawn", "歩"]),
        (T::Kind(2), &["L", "lance", "香", "香車"]),
        (T::Kind(3), &["N", "knight", "桂", "桂馬"]),
        (T::Kind(4), &["S", "silver", "銀"]),
        (T::Kind(5), &["G", "gold", "金"]),
        (T::Kind(6), &["B", "bishop", "角"]),
        (T::Kind(7), &["R", "rook", "飛", "飛車"]),
        (T::Kind(8), &["K", "king", "玉", "王"]),
        (T::Kind(9), &["+P", "tokin", "と金"]),
        (T::Kind(10), &["+L", "成香"]),
        (T::Kind(11), &["+N", "成桂"]),
        (T::Kind(12), &["+S", "成銀"]),
        (T::Kind(14), &["+B", "horse", "馬"]),
        (T::Kind(15), &["+R", "dragon", "龍", "竜"]),

        (T::Attribute(Attribute::Ply), &["ply", "手数"]),
        (T::Attribute(Attribute::File), &["file", "筋"]),
        (T::Attribute(Attribute::Rank), &["rank", "段"]),
        (T::Attribute(Attribute::To), &["to", "square", "行先", "行き先", "移動先", "位置"]),
        (T::Attribute(Attribute::From), &["from", "移動元"]),
        (T::Attribute(Attribute::Kind), &["kind", "駒種"]),
        (T::Attribute(Attribute::Piece), &["piece", "駒"]),
        (T::Attribute(Attribute::Takes), &["takes", "取った駒"]),
        (T::Attribute(Attribute::Distance), &["dist", "距離"]),
        (T::Attribute(Attribute::Hand), &["hand", "持駒", "持ち駒"]),
        (T::Relation(Relation::Equal), &["="]),
        (T::Relation(Relation::Unequal), &["!=", "≠"]),
        (T::Relation(Relation::Less), &["<"]),
        (T::Relation(Relation::Greater), &[">"]),
        (T::Relation(Relation::AtMost), &["<=", "≦", "≤"]),
        (T::Relation(Relation::AtLeast), &[">=", "≧", "≥"]),
        (T::Direction(Direction::Head), &["head", "頭"]),
        (T::Direction(Direction::Tail), &["tail", "尻"]),
        (T::Direction(Direction::Left), &["left", "左"]),
        (T::Direction(Direction::Right), &["right", "右"]),
        (T::Direction(Direction::Beside), &["beside", "隣"]),
    ]
};
