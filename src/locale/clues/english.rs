//! Clues in English. A test is said of a move or a piece, as in "gives check".

use crate::clues::{
    Amount, Attribute, Clue, Direction, Flag, Link, Look, Moment, Relation, Rule, Test, Value,
    numbered_kind, square_number,
};
use crate::locale::Lang::En;
use crate::locale::terms::english_list;

pub(super) fn sentence(clue: &Clue) -> String {
    let text = statement(clue);
    text[..1].to_uppercase() + &text[1..] + "."
}

fn statement(clue: &Clue) -> String {
    let says = |test: &Test| {
        Telling {
            clue,
            of_piece: false,
        }
        .says(test, true)
    };
    match &clue.rule {
        Rule::Run { nth, of, run } => {
            let subject = match (nth, of.only(Attribute::Ply)) {
                (Some(1), Some(ply)) => format!("ply {ply}"),
                (Some(nth), _) => format!(
                    "there is a {} time that a move {}, and that move",
                    ordinal(*nth),
                    says(of)
                ),
                (None, _) if *of == Test::ANY => "every move".to_owned(),
                (None, _) => format!("whenever a move {}, it", says(of)),
            };
            format!(
                "{subject} {}",
                Vec::from_iter(run.iter().map(says)).join("; the next move ")
            )
        }
        Rule::Count { amount, steps } => {
            let step = |(link, test): &_| match link {
                Link::Next => format!(", and the next move {}", says(test)),
                Link::Later => format!(", and a later move {}", says(test)),
            };
            let moves = says(&steps[0].1) + &steps[1..].iter().map(step).collect::<String>();
            match *amount {
                Amount::NO if steps.len() == 1 => format!("no move {moves}"),
                Amount::NO => format!("it never happens that a move {moves}"),
                Amount::SOME => format!("some move {moves}"),
                _ => format!("{}, a move {moves}", counted(*amount, "time", "times")),
            }
        }
        Rule::Distinct {
            amount,
            attribute,
            of,
        } => {
            let which = if *of == Test::ANY {
                String::new()
            } else {
                format!(" that {}", says(of))
            };
            let lack = match attribute {
                Attribute::Piece => {
                    let pieces = counted(*amount, "piece is", "different pieces are");
                    return format!("taking each move{which}, {pieces} moved");
                }
                Attribute::From | Attribute::Distance => ", where drops count as one",
                Attribute::Takes => ", where no capture counts as one",
                _ => "",
            };
            format!(
                "taking each move{which}, the {} has {}{lack}",
                noun(*attribute),
                values(*amount)
            )
        }
        Rule::Either(groups) => {
            let group = |clues: &Vec<Clue>| {
                format!(
                    "({})",
                    Vec::from_iter(clues.iter().map(statement)).join("; and ")
                )
            };
            format!(
                "at least one of these holds: {}",
                Vec::from_iter(groups.iter().map(group)).join(" or ")
            )
        }
    }
}

fn ordinal(number: u8) -> String {
    match (number % 10, number / 10) {
        (1, 0) => "first".to_owned(),
        (last @ 1..=3, 0 | 2..) => format!("{number}{}", ["st", "nd", "rd"][usize::from(last) - 1]),
        _ => format!("{number}th"),
    }
}

fn counted(amount: Amount, one: &str, several: &str) -> String {
    let noun = if amount.most.unwrap_or(amount.least) == 1 {
        one
    } else {
        several
    };
    format!("{} {noun}", En.amount(amount, ""))
}

fn values(amount: Amount) -> String {
    counted(amount, "value", "different values")
}

fn noun(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Ply => "ply",
        Attribute::File => "file",
        Attribute::Rank => "rank",
        Attribute::To => "square",
        Attribute::From => "square of departure",
        Attribute::Kind => "kind of piece",
        Attribute::Piece => "piece",
        Attribute::Takes => "kind captured",
        Attribute::Distance => "distance",
        Attribute::Hand => "number of pieces left in hand",
    }
}

#[derive(Clone, Copy)]
struct Telling<'a> {
    clue: &'a Clue,
    of_piece: bool,
}

impl Telling<'_> {
    /// That `test` holds, or else that it does not.
    fn says(self, test: &Test, holds: bool) -> String {
        match test {
            Test::Not(test) => self.says(test, !holds),
            Test::All(tests) | Test::Any(tests) if !tests.is_empty() => {
                let part = |test: &Test| match (self.says(test, holds), test.is_compound()) {
                    (part, true) => format!("({part})"),
                    (part, false) => part,
                };
                let parts = tests.iter().map(part);
                match matches!(test, Test::All(_)) == holds {
                    true => english_list(parts),
                    false => Vec::from_iter(parts).join(" or "),
                }
            }
            _ => match (self.phrase(test), holds) {
                (("be", rest), true) => format!("is {rest}"),
                (("be", rest), false) => format!("is not {rest}"),
                (("have", rest), true) => format!("has {rest}"),
                (("go", rest), true) => format!("goes {rest}"),
                ((verb, rest), true) => format!("{verb}s {rest}").trim_end().to_owned(),
                ((verb, rest), false) => format!("does not {verb} {rest}").trim_end().to_owned(),
            },
        }
    }

    /// A verb, and what follows it.
    fn phrase(self, test: &Test) -> (&'static str, String) {
        let by = if self.of_piece { "" } else { "by " };
        match test {
            Test::Side(side) => ("be", format!("{side}'s")),
            Test::Flag(Flag::Major) => ("be", format!("{by}a major piece")),
            Test::Flag(Flag::Promoted) => ("be", format!("{by}a promoted piece")),
            Test::Flag(Flag::Drop) => ("be", "a drop".into()),
            Test::Flag(Flag::Capture) => ("capture", String::new()),
            Test::Flag(Flag::Promote) => ("promote", String::new()),
            Test::Flag(Flag::Decline) => ("decline", "promotion".into()),
            Test::Flag(Flag::Check) => ("give", "check".into()),
            Test::Flag(Flag::Up) => ("go", "forward".into()),
            Test::Flag(Flag::Back) => ("go", "back".into()),
            Test::Flag(Flag::Sideways) => ("go", "sideways".into()),
            &Test::Compare(attribute, relation, value) => {
                self.comparison(attribute, relation, value)
            }
            Test::Written(fragment) => ("have", format!("\"{fragment}\" in its Japanese notation")),
            Test::Look(look, test) => self.look(*look, test),
            Test::Diagram(squares) => {
                let content = |&(square, piece): &(_, Option<crate::shogi::Piece>)| {
                    let name = piece.map_or("nothing".into(), |piece| {
                        format!("{}'s {}", piece.color(), piece.name())
                    });
                    format!("{name} on {}", square_number(square))
                };
                ("leave", english_list(squares.iter().map(content)))
            }
            Test::All(_) | Test::Any(_) | Test::Not(_) => ("be", "of any sort".into()),
        }
    }

    fn comparison(
        self,
        attribute: Attribute,
        relation: Relation,
        value: Value,
    ) -> (&'static str, String) {
        let (by, lands) = if self.of_piece {
            ("", "stand")
        } else {
            ("by ", "land")
        };
        let shifted = |attribute, whose: String, shift: i8| match shift {
            0 => format!("the {} of {whose}", noun(attribute)),
            _ => format!(
                "the {} of {whose}, {} {}",
                noun(attribute),
                if shift > 0 { "plus" } else { "minus" },
                shift.abs()
            ),
        };
        let other = match value {
            Value::Range(kind, _) if attribute.is_kind() => {
                format!("a {}", numbered_kind(kind).name())
            }
            Value::Range(low, high) if low == high => low.to_string(),
            Value::Range(low, high) => format!("{low} to {high}"),
            Value::Own(own, shift) => shifted(own, "this move".into(), shift),
            Value::Recalled(index, shift) => {
                let (own, moment) = &self.clue.references[index];
                shifted(*own, self.moment(moment), shift)
            }
        };
        if let (Relation::Equal, Value::Range(..)) = (relation, value) {
            return match attribute {
                Attribute::Ply => ("be", format!("ply {other}")),
                Attribute::File | Attribute::Rank | Attribute::To => {
                    (lands, format!("on {} {other}", noun(attribute)))
                }
                Attribute::From => ("leave", format!("square {other}")),
                Attribute::Kind => ("be", format!("{by}{other}")),
                Attribute::Piece => ("be", format!("{by}a piece that began on {other}")),
                Attribute::Takes => ("capture", other),
                Attribute::Distance => ("go", format!("a distance of {other}")),
                Attribute::Hand => ("leave", format!("its side with {other} in hand")),
            };
        }
        let relation = match relation {
            Relation::Equal => "equal to",
            Relation::Unequal => "other than",
            Relation::Less => "lower than",
            Relation::Greater => "higher than",
            Relation::AtMost => "no higher than",
            Relation::AtLeast => "no lower than",
        };
        ("have", format!("a {} {relation} {other}", noun(attribute)))
    }

    fn moment(self, moment: &Moment) -> String {
        match moment {
            Moment::Ago(1) => "the move before".into(),
            Moment::Ago(plies) => format!("the move {plies} plies before"),
            Moment::Opening => "the first of these moves".into(),
            Moment::Nth(nth, test) => match test.only(Attribute::Ply) {
                Some(ply) if *nth == 1 => format!("the earlier ply {ply}"),
                _ => format!(
                    "an earlier move (the {} that {})",
                    ordinal(*nth),
                    Self {
                        of_piece: false,
                        ..self
                    }
                    .says(test, true)
                ),
            },
        }
    }

    fn look(self, look: Look, test: &Test) -> (&'static str, String) {
        let which = match test {
            _ if *test == Test::ANY => String::new(),
            _ if test.is_compound() => format!(
                " that ({})",
                Self {
                    of_piece: true,
                    ..self
                }
                .says(test, true)
            ),
            _ => format!(
                " that {}",
                Self {
                    of_piece: true,
                    ..self
                }
                .says(test, true)
            ),
        };
        match look {
            Look::Near { is_to, direction } => {
                let direction = match direction {
                    Direction::Head => "directly in front of",
                    Direction::Tail => "directly behind",
                    Direction::Left => "directly to the left of",
                    Direction::Right => "directly to the right of",
                    Direction::Beside => "directly beside",
                };
                (
                    if is_to { "land" } else { "start" },
                    format!("{direction} a piece{which}"),
                )
            }
            Look::Attacked { is_direct: true } => {
                ("make", format!("a direct attack on an enemy piece{which}"))
            }
            Look::Attacked { is_direct: false } => (
                "make",
                format!("a direct or discovered attack on an enemy piece{which}"),
            ),
            Look::Board(amount, attribute) | Look::Held(amount, attribute) => {
                let place = if matches!(look, Look::Board(..)) {
                    "on the board"
                } else {
                    "in hand"
                };
                (
                    "leave",
                    match (amount, attribute) {
                        (Amount::NO, None) => format!("{place} no piece{which}"),
                        (Amount::SOME, None) => format!("{place} a piece{which}"),
                        (_, None) if which.is_empty() => {
                            format!("{place} {}", counted(amount, "piece", "pieces"))
                        }
                        (_, None) => format!(
                            "{place} {} of the sort{which}",
                            counted(amount, "piece", "pieces")
                        ),
                        (_, Some(attribute)) => format!(
                            "{} of the {}, taking each piece {place}{which}",
                            values(amount),
                            noun(attribute)
                        ),
                    },
                )
            }
        }
    }
}
