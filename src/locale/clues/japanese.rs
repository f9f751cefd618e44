//! Clues in Japanese. A test is a verb that can stand before 手 or 駒, as in 王手をかける.

use crate::clues::{
    Amount, Attribute, Clue, Direction, Flag, Link, Look, Moment, Relation, Rule, Test, Value,
    numbered_kind,
};
use crate::locale::Lang::Ja;
use crate::locale::terms::{piece, side};
use crate::notation::japanese::square;

/// How a verb ends, how it ends if another follows, and how it is denied. The first that fits counts.
const ENDINGS: [[&str; 3]; 13] = [
    ["ではない", "ではなく", "である"],
    ["くない", "くなく", ""],
    ["しない", "しないで", ""],
    ["ない", "ず", ""],
    ["である", "で", "ではない"],
    ["する", "し", "しない"],
    ["ける", "け", "けない"],
    ["れる", "れ", "れない"],
    ["る", "り", "らない"],
    ["つ", "ち", "たない"],
    ["く", "き", "かない"],
    ["す", "し", "さない"],
    ["い", "く", "くない"],
];

fn inflected(verb: &str, form: usize) -> String {
    let ending = ENDINGS
        .iter()
        .find_map(|forms| Some((verb.strip_suffix(forms[0])?, forms[form])));
    ending.map_or(verb.to_owned(), |(stem, ending)| format!("{stem}{ending}"))
}

pub(super) fn sentence(clue: &Clue) -> String {
    statement(clue) + "。"
}

fn statement(clue: &Clue) -> String {
    let moves = |test: &Test| {
        Telling {
            clue,
            of_piece: false,
        }
        .noun(test)
    };
    match &clue.rule {
        Rule::Run { nth, of, run } => {
            let subject = match (nth, of.only(Attribute::Ply)) {
                (Some(1), Some(ply)) => format!("{ply}手目は"),
                (Some(nth), _) => format!("{}があり、その{nth}回目は", moves(of)),
                (None, _) => format!("{}はすべて", moves(of)),
            };
            format!(
                "{subject}、{}",
                Vec::from_iter(run.iter().map(moves)).join("で、その次は")
            )
        }
        Rule::Count { amount, steps } => {
            let step = |(link, test): &_| {
                format!(
                    "の{}に{}",
                    if *link == Link::Next { "直後" } else { "後" },
                    moves(test)
                )
            };
            let mut what = moves(&steps[0].1) + &steps[1..].iter().map(step).collect::<String>();
            if steps.len() > 1 {
                what += "が来ること";
            }
            match *amount {
                Amount::NO => format!("{what}はない"),
                Amount::SOME => format!("{what}がある"),
                _ => format!("{what}は{}", Ja.amount(*amount, "回")),
            }
        }
        Rule::Distinct {
            amount,
            attribute,
            of,
        } => {
            let lack = match attribute {
                Attribute::Piece => {
                    return format!("{}に使う駒は{}", moves(of), Ja.amount(*amount, "枚"));
                }
                Attribute::From | Attribute::Distance => "（駒打ちも1種類と数える）",
                Attribute::Takes => "（駒を取らない手も1種類と数える）",
                _ => "",
            };
            format!(
                "{}の{}は{}{lack}",
                moves(of),
                noun(*attribute),
                Ja.amount(*amount, "種類")
            )
        }
        Rule::Either(groups) => {
            let group = |clues: &Vec<Clue>| {
                format!(
                    "（{}）",
                    Vec::from_iter(clues.iter().map(statement)).join("。")
                )
            };
            format!(
                "{}の、少なくとも一つが成り立つ",
                Vec::from_iter(groups.iter().map(group)).join("または")
            )
        }
    }
}

fn noun(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Ply => "手数",
        Attribute::File => "筋",
        Attribute::Rank => "段",
        Attribute::To => "地点",
        Attribute::From => "移動元",
        Attribute::Kind => "駒の種類",
        Attribute::Piece => "駒",
        Attribute::Takes => "取った駒の種類",
        Attribute::Distance => "移動距離",
        Attribute::Hand => "着手後の持駒の枚数",
    }
}

fn range(attribute: Attribute, low: u8, high: u8) -> String {
    let name = |number| match attribute {
        _ if attribute.is_kind() => piece(numbered_kind(number)).to_owned(),
        _ if attribute.is_square() => Ja.numbered(number),
        _ => number.to_string(),
    };
    if low == high {
        name(low)
    } else {
        format!("{}〜{}", name(low), name(high))
    }
}

/// What a test says of the side, the piece or the place, as a noun. Those are 0, 1 and 2.
fn aspect(test: &Test) -> Option<(usize, String)> {
    match *test {
        Test::Side(color) => Some((0, side(color).into())),
        Test::Flag(Flag::Major) => Some((1, "大駒".into())),
        Test::Flag(Flag::Promoted) => Some((1, "成駒".into())),
        Test::Compare(attribute, Relation::Equal, Value::Range(low, high)) => {
            let value = range(attribute, low, high);
            match attribute {
                Attribute::Kind => Some((1, value)),
                Attribute::Piece => Some((1, format!("初形で{value}にあった駒"))),
                Attribute::File => Some((2, value + "筋")),
                Attribute::Rank => Some((2, value + "段目")),
                Attribute::To => Some((2, value)),
                _ => None,
            }
        }
        _ => None,
    }
}

#[derive(Clone, Copy)]
struct Telling<'a> {
    clue: &'a Clue,
    of_piece: bool,
}

impl Telling<'_> {
    /// The moves or the pieces that pass.
    fn noun(self, test: &Test) -> String {
        let tests = match test {
            Test::All(tests) => &tests[..],
            _ => std::slice::from_ref(test),
        };
        // The first test of each aspect goes into one short phrase, as in 先手が角を２筋に打つ手.
        let (mut aspects, mut others, mut is_drop) = ([None, None, None], Vec::new(), false);
        for test in tests {
            match aspect(test) {
                Some((which, name)) if aspects[which].is_none() => aspects[which] = Some(name),
                _ if *test == Test::Flag(Flag::Drop) => is_drop = true,
                _ => others.push(test),
            }
        }
        let with = |which: usize, particle| {
            aspects[which]
                .as_ref()
                .map_or(String::new(), |name| format!("{name}{particle}"))
        };
        let mut verbs = Vec::from_iter(
            others
                .into_iter()
                .map(|test| self.part(test, true, tests.len() > 1)),
        );
        if self.of_piece {
            return joined(verbs)
                + &with(2, "の")
                + &with(0, "の")
                + aspects[1].as_deref().unwrap_or("駒");
        } else if verbs.is_empty() && !is_drop {
            return with(0, "の") + &with(2, "への") + &with(1, "の") + "手";
        }
        match with(1, "を") + &with(2, "に") {
            what if is_drop => verbs.insert(
                0,
                if aspects[1].is_none() { "駒を" } else { "" }.to_owned() + &what + "打つ",
            ),
            what if !what.is_empty() => verbs.insert(0, what + "指す"),
            _ => {}
        }
        // A verb may have a subject of its own.
        let is_by_side = !verbs[0].contains(['が', '「']);
        with(0, if is_by_side { "が" } else { "の、" }) + &joined(verbs) + "手"
    }

    /// One of several, if it is `among` others.
    fn part(self, test: &Test, holds: bool, among: bool) -> String {
        match self.says(test, holds) {
            text if among && test.is_compound() => format!("「{text}」に当たる"),
            text => text,
        }
    }

    /// That `test` holds, or else that it does not.
    fn says(self, test: &Test, holds: bool) -> String {
        match test {
            Test::Not(test) => self.says(test, !holds),
            Test::All(tests) | Test::Any(tests) if !tests.is_empty() => {
                let parts = Vec::from_iter(tests.iter().map(|test| self.part(test, holds, true)));
                if matches!(test, Test::All(_)) == holds {
                    joined(parts)
                } else {
                    parts.join("か、")
                }
            }
            _ if holds => self.verb(test),
            _ => inflected(&self.verb(test), 2),
        }
    }

    fn verb(self, test: &Test) -> String {
        if let Some((which, name)) = aspect(test) {
            return name
                + [
                    ["が指す", "を指す", "に指す"],
                    ["の駒である", "である", "に位置する"],
                ][usize::from(self.of_piece)][which];
        }
        match test {
            Test::Flag(Flag::Drop) => "駒を打つ".into(),
            Test::Flag(Flag::Capture) => "駒を取る".into(),
            Test::Flag(Flag::Promote) => "成る".into(),
            Test::Flag(Flag::Decline) => "不成にする".into(),
            Test::Flag(Flag::Check) => "王手をかける".into(),
            Test::Flag(Flag::Up) => "前に動く".into(),
            Test::Flag(Flag::Back) => "後ろに動く".into(),
            Test::Flag(Flag::Sideways) => "真横に動く".into(),
            &Test::Compare(attribute, relation, value) => {
                self.comparison(attribute, relation, value)
            }
            Test::Written(fragment) => format!("棋譜で「{fragment}」と書かれる"),
            Test::Look(look, test) => Self {
                of_piece: true,
                ..self
            }
            .look(*look, test),
            Test::Diagram(squares) => {
                let content = |&(at, what): &(_, Option<crate::shogi::Piece>)| {
                    let name = what.map_or("空き".into(), |what| {
                        format!("{}の{}", side(what.color()), piece(what))
                    });
                    format!("{}が{name}", square(at))
                };
                format!(
                    "局面を「{}」にする",
                    Vec::from_iter(squares.iter().map(content)).join("、")
                )
            }
            _ => "任意である".into(),
        }
    }

    fn comparison(self, attribute: Attribute, relation: Relation, value: Value) -> String {
        let shifted = |attribute, whose: String, shift: i8| match shift {
            0 => format!("{whose}の{}", noun(attribute)),
            _ => format!("{whose}の{}{shift:+}", noun(attribute)),
        };
        let other = match value {
            Value::Range(low, high) => range(attribute, low, high),
            Value::Own(own, shift) => shifted(own, "この手".into(), shift),
            Value::Recalled(index, shift) => {
                let (own, moment) = &self.clue.references[index];
                shifted(*own, self.moment(moment), shift)
            }
        };
        let verb = match (relation, value, attribute) {
            (Relation::Equal, Value::Range(..), Attribute::Ply) => return other + "手目である",
            (Relation::Equal, Value::Range(..), Attribute::From) => return other + "から動く",
            (Relation::Equal, Value::Range(..), Attribute::Takes) => return other + "を取る",
            (Relation::Equal, Value::Range(..), _) => "である",
            (Relation::Equal, ..) => "と一致する",
            (Relation::Unequal, ..) => "と異なる",
            (Relation::Less, ..) => "より小さい",
            (Relation::Greater, ..) => "より大きい",
            (Relation::AtMost, ..) => "以下である",
            (Relation::AtLeast, ..) => "以上である",
        };
        format!("{}が{other}{verb}", noun(attribute))
    }

    fn moment(self, moment: &Moment) -> String {
        match moment {
            Moment::Ago(plies) => format!("{plies}手前"),
            Moment::Opening => "この並びの最初の手".into(),
            Moment::Nth(nth, test) => match test.only(Attribute::Ply) {
                Some(ply) if *nth == 1 => format!("すでに指した{ply}手目"),
                _ => format!(
                    "すでに指した{nth}回目の「{}」",
                    Self {
                        of_piece: false,
                        ..self
                    }
                    .noun(test)
                ),
            },
        }
    }

    fn look(self, look: Look, test: &Test) -> String {
        let pieces = if *test == Test::ANY || aspect(test).is_some() {
            self.noun(test)
        } else {
            format!("「{}」", self.noun(test))
        };
        match look {
            Look::Near { is_to, direction } => {
                let direction = match direction {
                    Direction::Head => "頭",
                    Direction::Tail => "尻",
                    Direction::Left => "左隣",
                    Direction::Right => "右隣",
                    Direction::Beside => "隣",
                };
                format!(
                    "{pieces}の{direction}{}",
                    if is_to { "に指す" } else { "から動く" }
                )
            }
            Look::Attacked { is_direct: true } => {
                format!("相手の{pieces}に、指した駒で取りをかける")
            }
            Look::Attacked { is_direct: false } => {
                format!("相手の{pieces}に（利きを通す場合も含めて）取りをかける")
            }
            Look::Board(amount, attribute) | Look::Held(amount, attribute) => {
                let place = if matches!(look, Look::Board(..)) {
                    "盤上"
                } else {
                    "駒台"
                };
                let state = match (amount, attribute) {
                    (Amount::NO, None) => "がない".to_owned(),
                    (Amount::SOME, None) => "がある".to_owned(),
                    (_, None) => format!("が{}ある", Ja.amount(amount, "枚")),
                    (_, Some(attribute)) => {
                        format!("の{}が{}ある", noun(attribute), Ja.amount(amount, "種類"))
                    }
                };
                format!("{place}に{pieces}{state}局面にする")
            }
        }
    }
}

/// Verbs that all hold.
fn joined(verbs: Vec<String>) -> String {
    let last = verbs.len().saturating_sub(1);
    let linked = verbs.iter().enumerate().map(|(index, verb)| {
        if index < last {
            inflected(verb, 1) + "、"
        } else {
            verb.clone()
        }
    });
    linked.collect()
}
