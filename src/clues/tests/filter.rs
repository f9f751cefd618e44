//! Random clues, each as text and as a direct test of a whole game. It shares no code with the automata.

use std::collections::HashSet;

use crate::notation::Record;
use crate::shogi::{Color, Kind, Move, Piece, Setup, Shogi, Square, attacks};
use crate::stats::Stream;

const KINDS: [&str; 15] = [
    "P", "L", "N", "S", "G", "B", "R", "K", "+P", "+L", "+N", "+S", "", "+B", "+R",
];
const ATTRIBUTES: [&str; 10] = [
    "file", "rank", "to", "from", "piece", "dist", "hand", "ply", "kind", "takes",
];

/// A move, with all that a clue can ask.
pub struct Told {
    played: Move,
    piece: Piece,
    /// In Japanese.
    text: String,
    /// By [`ATTRIBUTES`].
    values: [Option<i32>; 10],
    boards: [Setup; 2],
}

type Holds = Box<dyn Fn(&[Told]) -> bool>;
/// Of the game, the index of the move, and that of the first move of its sequence.
type Asks<T> = Box<dyn Fn(&[Told], usize, usize) -> T>;
type Passes = Asks<bool>;
type Plain = Box<dyn Fn(&Told) -> bool>;
type Relation = fn(&i32, &i32) -> bool;

fn number(square: Square) -> i32 {
    i32::from(square.file() + 1) * 10 + i32::from(square.rank() + 1)
}

fn kind(piece: Piece) -> i32 {
    piece.kind() as i32 + 8 * i32::from(piece.is_promoted())
}

pub fn describe(game: &[Move]) -> Vec<Told> {
    let record = Record::new(Setup::start::<Shogi>(), game.to_vec()).unwrap();
    let boards = Vec::from_iter(record.positions());
    // Each piece's name, and where it is or else who took it.
    let mut pieces = Vec::from_iter(
        boards[0]
            .pieces()
            .map(|(square, piece)| (number(square), Ok(square), piece.kind())),
    );
    let told = |(index, (&played, text)): (usize, (&Move, _))| {
        let (before, after, to) = (&boards[index], &boards[index + 1], played.to());
        let (side, from) = (before.turn(), played.from());
        let piece = from
            .map_or(after.piece_at(to), |from| before.piece_at(from))
            .unwrap();
        if let Some(victim) = pieces.iter().position(|it| it.1 == Ok(to)) {
            let (name, _, kind) = pieces.remove(victim);
            pieces.insert(0, (name, Err(side), kind));
        }
        let mover = pieces
            .iter_mut()
            .find(|it| it.1 == from.ok_or(side) && it.2 == piece.kind())
            .unwrap();
        mover.1 = Ok(to);
        let values = [
            Some(number(to) / 10),
            Some(number(to) % 10),
            Some(number(to)),
            from.map(number),
            Some(mover.0),
            from.map(|from| {
                from.file()
                    .abs_diff(to.file())
                    .max(from.rank().abs_diff(to.rank()))
                    .into()
            }),
            Some(pieces.iter().filter(|it| it.1 == Err(side)).count() as i32),
            Some(index as i32 + 1),
            Some(kind(piece)),
            before.piece_at(to).map(kind),
        ];
        Told {
            played,
            piece,
            text: format!("{text}"),
            values,
            boards: [before.clone(), after.clone()],
        }
    };
    game.iter()
        .zip(record.japanese_moves())
        .enumerate()
        .map(told)
        .collect()
}

/// The pairs of a piece of `side` and a piece of the other's that it attacks.
fn threats(board: &Setup, side: Color) -> Vec<(Square, Square, Piece)> {
    let occupied = board.pieces().map(|(square, _)| square).collect();
    let of = |(from, piece)| {
        attacks::attacks(piece, from, occupied)
            .into_iter()
            .filter_map(move |to| Some((from, to, board.piece_at(to)?)))
    };
    let all = board
        .pieces()
        .filter(|(_, piece)| piece.color() == side)
        .flat_map(of);
    all.filter(|(.., victim)| victim.color() != side).collect()
}

fn pick<T: Copy>(items: &[T], random: &mut Stream) -> T {
    items[random.below(items.len() as u64) as usize]
}

fn amount(random: &mut Stream) -> (String, usize, usize) {
    let count = 1 + random.below(4) as usize;
    match random.below(8) {
        0 | 1 => ("no".into(), 0, 0),
        2 | 3 => ("some".into(), 1, 99),
        4 => (format!("at least {count}"), count, 99),
        5 => (format!("at most {count}"), 0, count),
        _ => (count.to_string(), count, count),
    }
}

/// A test that needs only the move itself.
fn plain(random: &mut Stream) -> (String, Plain) {
    let wanted = pick(&[0, 2, 3, 4, 5, 5, 6, 7, 13], random);
    let (name, side) = (KINDS[wanted as usize], pick(&Color::ALL, random));
    let advance = |it: &Told| {
        Some(
            (it.values[3]? % 10 - it.values[1]?)
                * if it.piece.color() == Color::Sente {
                    1
                } else {
                    -1
                },
        )
    };
    match random.below(19) {
        0 => (
            side.to_string(),
            Box::new(move |it| it.piece.color() == side),
        ),
        1 | 2 => (name.into(), Box::new(move |it| kind(it.piece) == wanted)),
        3 => ("drop".into(), Box::new(|it| it.played.from().is_none())),
        4 => ("capture".into(), Box::new(|it| it.values[9].is_some())),
        5 => (
            "promote".into(),
            Box::new(|it| it.played.to_string().ends_with('+')),
        ),
        6 => ("decline".into(), Box::new(|it| it.text.ends_with("不成"))),
        7 => (
            "check".into(),
            Box::new(|it| {
                threats(&it.boards[1], it.piece.color())
                    .iter()
                    .any(|(.., victim)| victim.kind() == Kind::King)
            }),
        ),
        8 => (
            "major".into(),
            Box::new(|it| it.text.contains(['角', '飛', '馬', '龍'])),
        ),
        9 => ("promoted".into(), Box::new(|it| kind(it.piece) > 7)),
        10 => {
            let (word, sign) = pick(&[("up", 1), ("back", -1), ("sideways", 0)], random);
            (
                word.into(),
                Box::new(move |it| advance(it).map(i32::signum) == Some(sign)),
            )
        }
        11 | 12 => {
            let text = pick(
                &[
                    "同",
                    "同角",
                    "金右",
                    "金左",
                    "５八金",
                    "７六歩",
                    "角打",
                    "角不成",
                    "△同",
                    "直",
                    "上",
                ],
                random,
            );
            (
                format!("\"{text}\""),
                Box::new(move |it| it.text.contains(text)),
            )
        }
        13 | 14 => {
            let (word, files, ranks) = pick(
                &[
                    ("head", 0, -1),
                    ("tail", 0, 1),
                    ("left", 1, 0),
                    ("right", -1, 0),
                ],
                random,
            );
            let end = random.below(2) as usize;
            let near = move |it: &Told| {
                let is_next = |(square, piece): (Square, Piece)| {
                    let step =
                        (10 * files + ranks) * if piece.color() == Color::Sente { 1 } else { -1 };
                    Some(number(square) + step) == it.values[3 - end]
                        && (piece.color() == side || kind(piece) == wanted)
                };
                it.boards[end].pieces().any(is_next)
            };
            (
                format!("{}.{word}({side}|{name})", ["from", "to"][end]),
                Box::new(near),
            )
        }
        15 | 16 => {
            let is_direct = random.below(2) == 0;
            let attacks = move |it: &Told| {
                let [before, after] = it
                    .boards
                    .each_ref()
                    .map(|board| threats(board, it.piece.color()));
                let is_new = |threat: &(Square, _, _)| {
                    threat.0 == it.played.to() || !is_direct && !before.contains(threat)
                };
                after
                    .iter()
                    .any(|threat| kind(threat.2) == wanted && is_new(threat))
            };
            (
                format!("{}attacks({name})", if is_direct { "to." } else { "" }),
                Box::new(attacks),
            )
        }
        17 => {
            let ((text, least, most), rank) = (amount(random), 4 + random.below(5) as u8);
            let kinds = move |it: &Told| {
                let pieces = it.boards[1]
                    .pieces()
                    .filter(|(square, _)| square.rank() + 1 == rank);
                (least..=most)
                    .contains(&HashSet::<_>::from_iter(pieces.map(|(_, piece)| kind(piece))).len())
            };
            (
                format!("board({text} kind of rank={rank})"),
                Box::new(kinds),
            )
        }
        _ => {
            let (text, least, most) = amount(random);
            let held = move |it: &Told| {
                Kind::IN_HAND
                    .iter()
                    .map(|&kind| usize::from(it.boards[1].hand(side, kind)))
                    .sum::<usize>()
            };
            (
                format!("held({text} {side})"),
                Box::new(move |it| (least..=most).contains(&held(it))),
            )
        }
    }
}

/// It refers to no ply from `before` on.
fn comparison(before: usize, random: &mut Stream) -> (String, Passes) {
    let attribute = random.below(10) as usize;
    let (name, ply) = (
        ATTRIBUTES[attribute],
        1 + random.below(before.max(2) as u64 - 1) as usize,
    );
    let of = move |game: &[Told], index: Option<usize>| game[index?].values[attribute];
    let (value, other): (String, Asks<Option<i32>>) =
        match random.below(if before > 1 { 7 } else { 3 }) {
            0..3 => {
                let value = match name {
                    "to" | "from" | "piece" => pick(&[22, 28, 33, 59, 77, 88], random),
                    "kind" | "takes" => pick(&[0, 3, 4, 5, 6], random),
                    _ => 1 + random.below(7) as i32,
                };
                (
                    if attribute < 8 {
                        value.to_string()
                    } else {
                        KINDS[value as usize].into()
                    },
                    Box::new(move |_, _, _| Some(value)),
                )
            }
            3 => (
                format!("{name}@{ply}"),
                Box::new(move |game, index, _| of(game, (ply <= index).then_some(ply - 1))),
            ),
            4 => (
                format!("{name}@-{ply}-1"),
                Box::new(move |game, index, _| Some(of(game, index.checked_sub(ply))? - 1)),
            ),
            5 => (
                format!("{name}@^"),
                Box::new(move |game, _, first| of(game, Some(first))),
            ),
            _ => {
                let (text, passes) = plain(random);
                let second = move |game: &[Told], index, _| {
                    of(
                        game,
                        (0..index).filter(|&earlier| passes(&game[earlier])).nth(1),
                    )
                };
                (format!("{name}@(2nd {text})"), Box::new(second))
            }
        };
    let relations: [(&str, Relation); 6] = [
        ("=", i32::eq),
        ("=", i32::eq),
        ("!=", i32::ne),
        ("<", i32::lt),
        (">", i32::gt),
        (">=", i32::ge),
    ];
    let (sign, holds) = pick(&relations, random);
    let passes = move |game: &[Told], index, first| {
        (of(game, Some(index)).zip(other(game, index, first)))
            .is_some_and(|(own, other)| holds(&own, &other))
    };
    (format!("{name}{sign}{value}"), Box::new(passes))
}

fn test(before: usize, depth: u64, random: &mut Stream) -> (String, Passes) {
    let choice = random.below(if depth < 2 { 9 } else { 5 });
    let mut part = || test(before, depth + 1, random);
    match choice {
        0..3 => {
            let (text, passes) = plain(random);
            (text, Box::new(move |game, index, _| passes(&game[index])))
        }
        3..5 => comparison(before, random),
        5 => {
            let (text, passes) = part();
            (
                format!("!{text}"),
                Box::new(move |game, index, first| !passes(game, index, first)),
            )
        }
        _ => {
            let ((a, this), (b, that), is_and) = (part(), part(), choice > 6);
            let passes = move |game: &[Told], index, first| match this(game, index, first) {
                passes if passes == is_and => that(game, index, first),
                passes => passes,
            };
            (
                format!("({a}{}{b})", if is_and { " " } else { "|" }),
                Box::new(passes),
            )
        }
    }
}

/// Whether the `steps` can follow one another from the move at `index`, and end at `last`.
fn ends(steps: &[(bool, Passes)], game: &[Told], [first, index, last]: [usize; 3]) -> bool {
    steps[0].1(game, index, first)
        && match steps.get(1) {
            None => index == last,
            Some(&(is_next, _)) => (index + 1..=last)
                .take(if is_next { 1 } else { 99 })
                .any(|next| ends(&steps[1..], game, [first, next, last])),
        }
}

fn clue(plies: usize, depth: u64, random: &mut Stream) -> (String, Holds) {
    let ((count, least, most), length) = (amount(random), pick(&[1, 1, 1, 2, 2, 3], random));
    let is_amount = move |count: usize| (least..=most).contains(&count);
    match random.below(if depth < 2 { 9 } else { 8 }) {
        choice @ 0..4 => {
            let (ply, nth) = (
                1 + random.below((plies + 1 - length) as u64) as usize,
                random.below(3) as usize,
            );
            let (head, of, nth, before): (_, Passes, _, _) = match (choice, test(plies, 1, random))
            {
                (0 | 1, _) => (
                    format!("#{ply}"),
                    Box::new(move |_, index, _| index + 1 == ply),
                    Some(0),
                    ply,
                ),
                (2, (text, of)) => (format!("all ({text}|ply>{plies})"), of, None, plies),
                (_, (text, of)) => (
                    format!("{} ({text}|ply>{plies})", ["1st", "2nd", "3rd"][nth]),
                    of,
                    Some(nth),
                    plies,
                ),
            };
            let (texts, run): (Vec<_>, Vec<_>) =
                (0..length).map(|_| test(before, 0, random)).unzip();
            let holds = move |game: &[Told]| {
                let begins = |first| {
                    (first..)
                        .zip(&run)
                        .all(|(index, passes)| index < plies && passes(game, index, first))
                };
                let chosen = (0..plies).filter(|&index| of(game, index, index));
                nth.map_or_else(
                    || chosen.clone().all(begins),
                    |nth| chosen.clone().nth(nth).is_some_and(begins),
                )
            };
            (format!("{head}: {}", texts.join(", ")), Box::new(holds))
        }
        4..7 => {
            let (mut text, mut steps) = (count, Vec::new());
            for step in 0..length {
                let (is_next, (words, passes)) = (random.below(2) == 0, test(plies, 0, random));
                text += &format!(
                    "{} {words}",
                    if step == 0 {
                        ""
                    } else if is_next {
                        ","
                    } else {
                        " .."
                    }
                );
                steps.push((is_next, passes));
            }
            let count = move |game: &[Told]| {
                (0..plies)
                    .filter(|&last| {
                        (0..=last).any(|first| ends(&steps, game, [first, first, last]))
                    })
                    .count()
            };
            (text, Box::new(move |game| is_amount(count(game))))
        }
        7 => {
            let (attribute, (text, of)) = (random.below(10) as usize, test(plies, 1, random));
            let values = move |game: &[Told]| {
                HashSet::<_>::from_iter(
                    (0..plies)
                        .filter(|&index| of(game, index, index))
                        .map(|index| game[index].values[attribute]),
                )
            };
            (
                format!("{count} {} of {text}", ATTRIBUTES[attribute]),
                Box::new(move |game| is_amount(values(game).len())),
            )
        }
        _ => {
            let [(a, this), (b, that)] = [0, 1].map(|_| clues(plies, depth + 1, random));
            (
                format!("{{{a}}} or {{{b}}}"),
                Box::new(move |game| this(game) || that(game)),
            )
        }
    }
}

pub fn clues(plies: usize, depth: u64, random: &mut Stream) -> (String, Holds) {
    let (texts, all): (Vec<_>, Vec<_>) = (0..=random.below(2))
        .map(|_| clue(plies, depth, random))
        .unzip();
    (
        texts.join("; "),
        Box::new(move |game| all.iter().all(|holds| holds(game))),
    )
}
