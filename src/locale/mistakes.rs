//! Errors in the input.

use super::causes::japanese_fault;
use super::terms::{kind, piece, side, squares};
use super::{Lang, Setting, Voice};
use crate::notation::japanese::square;
use crate::notation::{Expected, Illegality, Mistake, ParseError, ReadError, quote};

impl Voice {
    /// A mistake with its line and column.
    pub fn parse_error(self, error: &ParseError) -> String {
        let (ParseError { line, column, .. }, cause) = (error, self.mistake(&error.mistake));
        say!(
            self.lang,
            "line {line}, column {column}: {cause}",
            "{line}行目{column}文字目: {cause}"
        )
    }

    /// Why the source called `name` cannot be read.
    pub fn read_error(self, name: &str, error: &ReadError) -> String {
        match error {
            ReadError::Io(error) => say!(
                self.lang,
                "cannot read {name}: {error}",
                "{name} を読めません: {error}"
            ),
            ReadError::TooLarge(limit) => say!(
                self.lang,
                "{name} is {error}",
                "{name} は棋譜の上限 {limit} MiB を超えています。分割してください"
            ),
            ReadError::Empty => say!(self.lang, "{error} in {name}", "{name} に局面がありません"),
        }
    }

    /// A mistake, in a sentence.
    pub fn mistake(self, mistake: &Mistake) -> String {
        let lang = self.lang;
        let text = match lang {
            Lang::En => mistake.to_string(),
            Lang::Ja => japanese(mistake),
        };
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

fn japanese(mistake: &Mistake) -> String {
    use Mistake::*;
    match mistake {
        Unexpected { expected, found } if found.is_empty() => format!("{}がありません", wanted(*expected)),
        Unexpected { expected, found } => format!("{}があるはずの所に {} があります", wanted(*expected), quote(found)),
        NoPosition => "局面がありません".into(),
        StrayWord { found } => format!("{} は 7g7f や P*5e のような指し手でも、局面の一部でもありません", quote(found)),
        LooseMoves => "上の行の続きか、別の対局か分かりません。行をつなぐか、startpos から書いてください".into(),
        SeveralPositions => "この行には局面が複数あります。見出し行で一つの列を sfen としてください".into(),
        Undecodable => "文字コードがほかの部分と違います。文字コードの違うファイルを連結していませんか".into(),
        Binary => "NUL バイトがあります。バイナリか、BOM のない UTF-16 です".into(),
        LongLine { mebibytes, ends_input } => format!("行の長さが上限の {mebibytes} MiB を超えています{}", if *ends_input { "。ここで読み込みをやめます" } else { "" }),
        TooLarge { mebibytes } => format!("棋譜の上限 {mebibytes} MiB を超えています。分割してください"),
        TooManyRanks => "盤は九段までです".into(),
        RankWidth { rank, found, files } => format!("{rank}段目の枡が{files}個ではなく{found}個です"),
        BoardSize { found, expected, .. } => format!("盤が{}×{}ではなく{}×{}です", expected.0, expected.1, found.0, found.1),
        NoSuchPromotion { piece: what } => format!("{}は成れません", piece(*what)),
        PromotedInHand => "成駒は持駒にできません".into(),
        HandTooLarge => "持駒は一種類につき255枚までです".into(),
        CountAfterPiece => "持駒の枚数は 2P のように駒の前に書きます。持駒がなければ - です".into(),
        HandWithoutBoard => "持駒はありますが盤面がありません".into(),
        HandTwice { color } => format!("{}の持駒が二度書かれています", side(*color)),
        RestTwice => "「残り全部」にできるのは一方の持駒だけです".into(),
        OffBoard => "盤の外です".into(),
        SquareTaken => "その枡にはすでに駒があります".into(),
        NothingToRemove => "落とす駒が初形のその位置にありません".into(),
        EmptyRecord => "図面も指し手もありません".into(),
        NoStart => "開始局面（PI または P1〜P9）がありません".into(),
        NoTurn => "この行の後に手番の行（+ または -）がありません".into(),
        UnknownStart { name } => format!("手合割 {} は定まった初形ではなく、図面もありません", quote(name)),
        OtherRules { name } => format!("{} はルールの違う将棋です", quote(name)),
        EmptyLink => "このリンクには局面が含まれていません。ダウンロードはしないので、棋譜を書き出してください".into(),
        NotJkf { message } => format!("JKF として読めません: {message}"),
        PresetWithoutBoard { name } => format!("preset {} には盤面が必要です", quote(name)),
        HalfPiece { square: at } => format!("{}の駒には color と kind の両方が必要です", square(*at)),
        NoSuchSquare { x, y } => format!("({x}, {y}) は盤の外です"),
        NoDestination => "指し手に to も same もありません".into(),
        UnknownRelative { letter } => format!("{letter:?} は相対位置の記号ではありません"),
        NoLength => "手数の指定がなく、局面にも手数が書かれていません".into(),
        SecondPosition => "ここから二つ目の局面です。局面は一つだけ指定します".into(),
        TooManyPlies { plies, most } => format!("手数は{most}手までで、{plies}手は指定できません"),
        TooManyListed { most } => format!("表示できる手順は{most}通りまでです"),
        LittleMemory { mebibytes } => format!("解図には {mebibytes} MiB 以上のメモリが必要です"),
        NothingToFreeze { square: at } => format!("{}には初形にも図面にも駒がないので、不動駒に指定できません", square(*at)),
        MoveNumber { due, found } => format!("{due}手目のはずの所が{found}手目になっています"),
        MoveAfterEnd => "終局の後に指し手があります".into(),
        IllegalMove { ply, why, .. } => format!("{ply}手目は指せません。{}", illegality(why)),
        PlyPastEnd { ply, last } => format!("棋譜は{last}手までで、{ply}手目はありません"),
        RankDigits { found } => format!("局面番号は省略せず十進数字だけで書きます。{found:?} は使えません"),
        RankTooLarge { variant, last } => format!("{}の局面番号は {last} までです", variant.japanese()),
        GoteToMove => "後手番です。番号があるのは先手番の局面だけです".into(),
        Faulty { faults } => faults.iter().map(japanese_fault).collect::<Vec<_>>().join("。"),
        NoHandicaps { variant } => format!("{}に駒落ちはありません", variant.japanese()),
        SeveralStarts => "開始局面は一つだけ、手合割の代わりに指定します".into(),
        Undecided { sfen } => format!("{sfen} を判定できません"),
        Other { text } => text.clone(),
    }
}

fn illegality(why: &Illegality) -> String {
    use Illegality::*;
    let named = |what: &Option<_>| what.map_or("駒", piece);
    match why {
        Movement => "その駒はそこへ動けません".into(),
        Promotion => "敵陣の外では成れません".into(),
        DeadPiece => "行き所のない駒になります".into(),
        DoubledPawn => "二歩です".into(),
        KingInCheck => "王手放置です".into(),
        PawnDropMate => "打ち歩詰めです".into(),
        OffBoard => "盤の外です".into(),
        NotInHand { color, kind: what } => {
            format!("{}の持駒に{}がありません", side(*color), kind(*what))
        }
        Occupied { square: at } => format!("{}には駒があります", square(*at)),
        NoPiece {
            color,
            piece: what,
            square: at,
        } => format!(
            "{}に{}の{}がありません",
            square(*at),
            side(*color),
            named(what)
        ),
        NoSuchPromotion { piece: what } => format!("{}は成れません", piece(*what)),
        OwnPiece { color, square: at } => {
            format!("{}には{}の駒があります", square(*at), side(*color))
        }
        TakesKing => "玉は取れません".into(),
        HandTooLarge => "持駒は一種類につき255枚までです".into(),
        OutOfTurn { turn } => format!("{}番なのに{}の指し手です", side(*turn), side(!*turn)),
        PromotedDrop => "成った状態では打てません".into(),
        NoOrigin {
            piece: what,
            square: at,
        } => format!(
            "表記どおりに{}へ動ける{}がありません",
            square(*at),
            named(what)
        ),
        NoMoveBefore => "「同」の前に指し手がありません".into(),
        Ambiguous {
            piece: what,
            origins,
            square: at,
        } => format!(
            "{}の{}がどれも{}へ動けます。右・左・上などで区別してください",
            squares(origins),
            named(what),
            square(*at)
        ),
    }
}

fn wanted(expected: Expected) -> String {
    use Expected::*;
    match expected {
        RankLabel(rank) => return format!("{rank}段目を示す数字"),
        CsaRank(rank) => return format!("P{rank} の段"),
        Position => "局面（SFEN・startpos・リンク）か棋譜（KIF・KI2・BOD・CSA・JKF）",
        Sfen => "SFEN ",
        EndOfPosition => "局面の終わり",
        Turn => "手番（b か w）",
        Hands => "持駒（なければ -）",
        ClosingBracket => "持駒の後の ] ",
        PieceLetter => "駒の文字（PLNSGBRK）",
        MovesKeyword => "指し手の前の moves ",
        PieceOrDot => "駒か「・」",
        EndOfRank => "段の終わり",
        PieceInHand => "持駒か「なし」",
        HandLabel => "「先手の持駒」か「後手の持駒」",
        Ranks => "各段が | で始まる図面",
        HeaderDiagramOrMove => "対局情報・図面・指し手のどれか",
        JapaneseMove => "「７六歩」のような指し手",
        Piece => "駒の名前",
        Square => "７六 や 7f のような位置",
        Origin => "(77) のような移動元",
        Time => "括弧で囲んだ消費時間",
        MoveOrEnding => "指し手・終局・* で始まるコメントのどれか",
        EndOfMove => "指し手の終わり",
        CsaMove => "+7776FU のような指し手",
        CsaStatement => "指し手・消費時間・終局・' で始まるコメントのどれか",
        CsaPiecesOrTurn => "駒の続きか手番",
        CsaCell => "+FU のような駒か * ",
        CsaPlacement => "82HI のような位置と駒",
        PieceCode => "FU のような駒の名前",
    }
    .to_owned()
}
