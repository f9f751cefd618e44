//! Errors in the input.

mod expected;
mod illegality;

use std::fmt;

use super::terms::english_list;
use super::{Lang, Setting, Voice};
use crate::notation::{ClueLimit, Mistake, ParseError, ReadError, SHOWN};
use crate::shogi::{Color, Handicap, Piece, Square, UnknownHandicap};

impl Voice {
    /// A mistake with its line and column.
    pub fn parse_error(self, error: &ParseError) -> String {
        placed(self.lang, error, &self.mistake(&error.mistake))
    }

    /// Why the source called `name` cannot be read.
    pub fn read_error(self, name: &str, error: &ReadError) -> String {
        let (lang, cause) = (self.lang, unreadable(self.lang, error));
        match error {
            ReadError::Io(_) => say!(
                lang,
                "cannot read {name}: {cause}",
                "{name} を読めません: {cause}"
            ),
            ReadError::TooLarge(_) => say!(lang, "{name} is {cause}", "{name} は{cause}"),
            ReadError::Empty => say!(lang, "{cause} in {name}", "{name} に{cause}"),
        }
    }

    /// A mistake, in a sentence.
    pub fn mistake(self, mistake: &Mistake) -> String {
        let (lang, text) = (self.lang, sentence(self.lang, mistake));
        match *mistake {
            Mistake::BoardSize {
                variant: Some(variant),
                ..
            } => {
                let (name, setting) = (
                    lang.variant(variant),
                    self.setting(Setting::Variant(variant)),
                );
                say!(
                    lang,
                    "{text}; for {name}, give {setting}",
                    "{text}。{name}なら{setting}を指定してください"
                )
            }
            Mistake::PlyPastEnd { ply, last } => {
                let ply = self.setting(Setting::Ply(ply));
                say!(
                    lang,
                    "{ply} is past the last, {last}",
                    "棋譜は{last}手までなので、{ply}は指定できません"
                )
            }
            Mistake::NoLength => {
                let [plies, shortest] =
                    [Setting::Plies, Setting::Shortest].map(|setting| self.setting(setting));
                say!(
                    lang,
                    "{text}; give {plies} or {shortest}",
                    "{text}。{plies}か{shortest}を指定してください"
                )
            }
            _ => text,
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&placed(Lang::En, self, &self.cause))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&unreadable(Lang::En, self))
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&sentence(Lang::En, self))
    }
}

impl fmt::Display for UnknownHandicap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Mistake::UnknownHandicap.fmt(f)
    }
}

fn placed(lang: Lang, ParseError { line, column, .. }: &ParseError, cause: &str) -> String {
    say!(
        lang,
        "line {line}, column {column}: {cause}",
        "{line}行目{column}文字目: {cause}"
    )
}

fn unreadable(lang: Lang, error: &ReadError) -> String {
    match error {
        ReadError::Io(error) => lang.os_error(error),
        ReadError::TooLarge(limit) => say!(
            lang,
            "larger than the limit of {limit} MiB for game records; split it",
            "棋譜の上限 {limit} MiB を超えています。分割してください"
        ),
        ReadError::Empty => sentence(lang, &Mistake::NoPosition),
    }
}

/// The start of the user's text, made safe to show.
fn quote(lang: Lang, text: &str) -> String {
    if text.is_empty() {
        return say!(lang, "nothing", "空欄");
    }
    let shown: String = text.chars().take(SHOWN).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("{shown:?}{more}")
}

fn square(lang: Lang, square: Square) -> String {
    lang.squares(&[square])
}

/// The name of a piece, or the word for any.
fn piece(lang: Lang, piece: impl Into<Option<Piece>>) -> &'static str {
    match piece.into() {
        Some(piece) => lang.pick(piece.name(), super::terms::piece(piece)),
        None => lang.pick("piece", "駒"),
    }
}

fn handicaps(lang: Lang, handicaps: impl Iterator<Item = Handicap> + Clone) -> String {
    let japanese = super::terms::list(handicaps.clone().map(|one| one.japanese().to_owned()));
    lang.pick(english_list(handicaps), japanese)
}

#[rustfmt::skip]
fn sentence(lang: Lang, mistake: &Mistake) -> String {
    use Mistake::*;
    let (quote, side) = (|text: &str| quote(lang, text), |color: &Color| lang.side(*color));
    match mistake {
        Unexpected { expected, found } if found.is_empty() => {
            let expected = expected::phrase(lang, *expected);
            say!(lang, "expected {expected}, found nothing", "{expected}がありません")
        }
        Unexpected { expected, found } => {
            let (expected, found) = (expected::phrase(lang, *expected), quote(found));
            say!(lang, "expected {expected}, found {found}", "{expected}があるはずの所に {found} があります")
        }
        NoPosition => say!(lang, "there is no position", "局面がありません"),
        StrayWord { found } => {
            let found = quote(found);
            say!(lang, "{found} is neither a move such as 7g7f or P*5e nor part of the position",
                "{found} は 7g7f や P*5e のような指し手でも、局面の一部でもありません")
        }
        LooseMoves => say!(lang, "these moves may continue the line above; join the two, or begin with startpos",
            "上の行の続きか、別の対局か分かりません。行をつなぐか、startpos から書いてください"),
        SeveralPositions => say!(lang, "this row has several positions; name one column sfen in a header",
            "この行には局面が複数あります。見出し行で一つの列を sfen としてください"),
        Undecodable => say!(lang, "this is not text in the encoding of the rest; were files of two encodings joined?",
            "文字コードがほかの部分と違います。文字コードの違うファイルを連結していませんか"),
        Binary => say!(lang, "a NUL byte: this is binary, or UTF-16 without a byte order mark",
            "NUL バイトがあります。バイナリか、BOM のない UTF-16 です"),
        LongLine { mebibytes, ends_input } => {
            let end = ends_input.then(|| say!(lang, ", so much so that reading stops here", "。ここで読み込みをやめます"));
            say!(lang, "the line is longer than the limit of {mebibytes} MiB",
                "行の長さが上限の {mebibytes} MiB を超えています") + &end.unwrap_or_default()
        }
        TooLarge { mebibytes } => say!(lang, "the text is larger than the limit of {mebibytes} MiB for game records; split it",
            "棋譜の上限 {mebibytes} MiB を超えています。分割してください"),

        TooManyRanks => say!(lang, "a board has at most 9 ranks", "盤は九段までです"),
        RankWidth { rank, found, files } => say!(lang, "rank {rank} has {found} squares, not {files}",
            "{rank}段目の枡が{files}個ではなく{found}個です"),
        BoardSize { found: (files, ranks), expected: (width, height), .. } => say!(lang,
            "the board has {files} files and {ranks} ranks, not {width}x{height}",
            "盤が{width}×{height}ではなく{files}×{ranks}です"),
        NoSuchPromotion { piece: what } => {
            let piece = piece(lang, *what);
            say!(lang, "a {piece} cannot promote", "{piece}は成れません")
        }
        PromotedInHand => say!(lang, "a piece in hand cannot be promoted", "成駒は持駒にできません"),
        HandTooLarge => say!(lang, "a hand holds at most 255 of a kind", "持駒は一種類につき255枚までです"),
        CountAfterPiece => say!(lang, "a count in hand comes before its piece, as in 2P; empty hands are -",
            "持駒の枚数は 2P のように駒の前に書きます。持駒がなければ - です"),
        HandWithoutBoard => say!(lang, "there is a hand but no board", "持駒はありますが盤面がありません"),
        HandTwice { color } => {
            let side = side(color);
            say!(lang, "{side}'s hand is given twice", "{side}の持駒が二度書かれています")
        }
        RestTwice => say!(lang, "only one hand can take all the rest", "「残り全部」にできるのは一方の持駒だけです"),
        OffBoard => say!(lang, "this is off the board", "盤の外です"),
        SquareTaken => say!(lang, "the square is taken", "その枡にはすでに駒があります"),
        NothingToRemove => say!(lang, "the start has no such piece to remove", "落とす駒が初形のその位置にありません"),

        EmptyRecord => say!(lang, "there is no diagram and no move", "図面も指し手もありません"),
        NoStart => say!(lang, "there is no starting position, such as PI or P1 to P9",
            "開始局面（PI または P1〜P9）がありません"),
        NoTurn => say!(lang, "the side to move, + or - on a line of its own, is missing after this line",
            "この行の後に手番の行（+ または -）がありません"),
        UnknownStart { name } => {
            let name = quote(name);
            say!(lang, "{name} is no standard start, and there is no diagram",
                "手合割 {name} は定まった初形ではなく、図面もありません")
        }
        OtherRules { name } => {
            let name = quote(name);
            say!(lang, "{name} has other rules", "{name} はルールの違う将棋です")
        }
        EmptyLink => say!(lang, "this link holds no position, and nothing is downloaded; export the record",
            "このリンクには局面が含まれていません。ダウンロードはしないので、棋譜を書き出してください"),
        Unclosed { bracket } => say!(lang, "this {bracket} is never closed", "この {bracket} が閉じられていません"),
        NoKey { key } => say!(lang, "the problem has no {key}", "問題に {key} がありません"),
        KeyTwice { key } => say!(lang, "{key} is given twice, and a file holds one problem",
            "{key} が二度書かれています。一つのファイルに書ける問題は一つです"),

        NotJkf { message } => say!(lang, "not JKF: {message}", "JKF として読めません: {message}"),
        NoRectangle => say!(lang, "not JKF: the board is no rectangle of at most 9x9",
            "JKF として読めません: 盤が9×9以内の長方形ではありません"),
        NoSuchColor => say!(lang, "a color is 0 or 1", "color は 0 か 1 です"),
        PresetWithoutBoard { name } => {
            let name = quote(name);
            say!(lang, "the preset {name} needs a board", "preset {name} には盤面が必要です")
        }
        HalfPiece { square: at } => {
            let at = square(lang, *at);
            say!(lang, "the piece on {at} needs a color and a kind", "{at}の駒には color と kind の両方が必要です")
        }
        NoSuchSquare { x, y } => say!(lang, "({x}, {y}) is off the board", "({x}, {y}) は盤の外です"),
        NoDestination => say!(lang, "the move has neither \"to\" nor \"same\"", "指し手に to も same もありません"),
        UnknownRelative { letter } => say!(lang, "{letter:?} is not a relative position",
            "{letter:?} は相対位置の記号ではありません"),

        NoLength => say!(lang, "the number of plies is not given, and the position has no move number to go by",
            "手数の指定がなく、局面にも手数が書かれていません"),
        SecondPosition => say!(lang, "a second position begins here, and only one is taken",
            "ここから二つ目の局面です。局面は一つだけ指定します"),
        TooManyPlies { plies, most } => say!(lang, "a game can have at most {most} plies here, not {plies}",
            "手数は{most}手までで、{plies}手は指定できません"),
        TooManyListed { most } => say!(lang, "at most {most} games can be listed", "表示できる手順は{most}通りまでです"),
        NotALongRun => say!(lang, "a checkpoint or a shard is for a whole count at one length, not for the shortest length or the first games",
            "中断・再開と分割実行ができるのは、手数を決めて全手順を数える場合だけです"),
        LittleMemory { mebibytes } => say!(lang, "solving needs at least {mebibytes} MiB of memory",
            "解図には {mebibytes} MiB 以上のメモリが必要です"),
        NothingToFreeze { square: at } => {
            let at = square(lang, *at);
            say!(lang, "there is no piece to freeze on {at}, at the start or in the diagram",
                "{at}には初形にも図面にも駒がないので、不動駒に指定できません")
        }
        NoKingMissing => say!(lang, "a square is given for a missing king, but the diagram has both kings",
            "玉の位置が指定されていますが、図面には両方の玉があります"),
        BothKingsMissing => say!(lang, "a square is given for one king, but the diagram lacks both; put one on the board",
            "図面に両方の玉がないので、どちらの玉の位置か分かりません。一方は盤に置いてください"),
        NoRoomForKing { square: at } => {
            let at = square(lang, *at);
            say!(lang, "the missing king cannot be put on {at}, which is no empty square of the board",
                "{at}は盤上の空いた枡ではないので、玉を置けません")
        }

        MoveNumber { due, found } => say!(lang, "expected move {due}, found {found}",
            "{due}手目のはずの所が{found}手目になっています"),
        MoveAfterEnd => say!(lang, "a move comes after the end of the game", "終局の後に指し手があります"),
        IllegalMove { ply, played, why } => {
            let why = illegality::sentence(lang, why);
            match played {
                Some(played) => say!(lang, "move {ply}, {played}, is illegal: {why}", "{ply}手目は指せません。{why}"),
                None => say!(lang, "move {ply}: {why}", "{ply}手目は指せません。{why}"),
            }
        }
        Pass { ply } => say!(lang, "move {ply} is a pass, which shogi does not allow; end the record before it, or give the position as a diagram",
            "{ply}手目がパスです。将棋ではパスできません。棋譜をその前までにするか、局面を図面で指定してください"),
        PlyPastEnd { ply, last } => say!(lang, "ply {ply} is past the last, {last}",
            "棋譜は{last}手までで、{ply}手目はありません"),

        RankDigits { found } => say!(lang, "a rank is written in full in decimal digits, without {found:?}",
            "局面番号は省略せず十進数字だけで書きます。{found:?} は使えません"),
        RankTooLarge { variant, last } => {
            let variant = lang.variant(*variant);
            say!(lang, "the ranks of {variant} end at {last}", "{variant}の局面番号は {last} までです")
        }
        GoteToMove => say!(lang, "gote is to move, and only positions with sente to move have a rank",
            "後手番です。番号があるのは先手番の局面だけです"),
        Faulty { faults } => {
            let faults: Vec<_> = faults.iter().map(|fault| Voice::from(lang).fault(fault)).collect();
            lang.pick(english_list(&faults), faults.join("。"))
        }
        FaultyStart { faults } => Voice::from(lang).in_start(&sentence(lang, &Faulty { faults: faults.clone() })),
        NoHandicaps { variant } => {
            let variant = lang.variant(*variant);
            say!(lang, "{variant} has no handicaps", "{variant}に駒落ちはありません")
        }
        UnknownHandicap => {
            let all = handicaps(lang, Handicap::every());
            say!(lang, "no such handicap; there are {all}", "そのような手合割はありません。指定できるのは{all}です")
        }
        AmbiguousHandicap { name, choices } => {
            let (name, choices) = (quote(name), handicaps(lang, choices.iter().copied()));
            say!(lang, "{name} can mean each of {choices}; say which", "{name} には{choices}があります。どれかを指定してください")
        }
        EvenIsNoHandicap => say!(lang, "an even game has no handicap; leave it out", "平手なら手合割は指定しないでください"),
        SeveralStarts => say!(lang, "the start is one position, given in place of a handicap",
            "開始局面は一つだけ、手合割の代わりに指定します"),
        Undecided { sfen } => say!(lang, "cannot decide {sfen}", "{sfen} を判定できません"),

        NoMateLength => say!(lang, "the clues do not give the length; add a clue such as \"mate 9\"",
            "手数がありません。「9手で詰み」のような条件を加えてください"),
        MateLengthTwice => say!(lang, "the length is given twice; give one problem at a time",
            "手数が二度書かれています。問題は一つずつ指定してください"),
        CluesPastLimit { limit, most } => match limit {
            ClueLimit::Characters => say!(lang, "a problem has at most {most} characters", "問題は{most}文字までです"),
            ClueLimit::Plies => say!(lang, "a problem has 1 to {most} plies", "手数は1手から{most}手までです"),
            ClueLimit::Clues => say!(lang, "a problem has at most {most} clues", "条件は{most}個までです"),
            ClueLimit::Depth => say!(lang, "brackets go at most {most} deep", "括弧は{most}重までです"),
            ClueLimit::References => say!(lang, "a clue has at most {most} different references with @", "一つの条件で使える @ は{most}種類までです"),
        },
        NoSuchPly { plies } => say!(lang, "the plies of this problem are 1 to {plies}", "この問題の手数は1手目から{plies}手目までです"),
        LaterPly => say!(lang, "@ looks only at earlier moves; put the clue on the later of the two",
            "@ で参照できるのは前の手だけです。後の手についての条件として書いてください"),
        CluesNeedShogi => say!(lang, "clues are about standard shogi from the even start", "推理将棋は平手の本将棋だけを扱います"),
        NotIntended { plies, clue: None } => say!(lang, "the intended game is not a mate in {plies} plies from the start",
            "作意が初形から{plies}手で詰む手順になっていません"),
        NotIntended { clue: Some(clue), .. } => say!(lang, "the intended game breaks clue {clue}", "作意が条件{clue}に合いません"),
        Other { text } => text.clone(),
    }
}
