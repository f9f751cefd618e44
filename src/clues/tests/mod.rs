//! The graphs that ship, both searches against a direct filter, and the reader.

mod filter;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::graphs::SHIPPED;
use super::guide::Guide;
use super::tokens::VOCABULARY;
use super::{Automaton, Position, graph, hunt, parse, walk};
use crate::analysis::RunFailure;
use crate::census::{Escort, MateGraph};
use crate::games::Limits;
use crate::locale::Lang;
use crate::search::Watch;
use crate::shogi::Move;
use crate::stats::Stream;

/// With `SNAPSHOTS=overwrite` it writes the file anew.
fn is_built_again(plies: u8) {
    let start = &Position::start();
    let packed = MateGraph::new(start, plies.into(), 2 << 30, &Watch::new())
        .unwrap()
        .pack(start);
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("src/clues/graphs/mates-{plies}.bin"));
    if std::env::var("SNAPSHOTS").is_ok_and(|action| action == "overwrite") {
        std::fs::write(&path, &packed).unwrap();
    }
    assert!(std::fs::read(&path).unwrap() == packed, "{path:?} is stale");
}

#[test]
fn the_graph_of_eight_plies_is_what_a_search_gives() {
    is_built_again(8);
    assert!(SHIPPED.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() < 1_000_000);
}

#[test]
#[ignore = "takes a minute"]
fn so_is_that_of_nine() {
    is_built_again(9);
}

fn mates(plies: u8) -> Arc<MateGraph> {
    graph::<RunFailure>(plies, None, (1 << 28, &Watch::new()), &|_| ())
        .unwrap()
        .unwrap()
}

/// Random problems, each with the games that a direct filter lets through. Few have none or all.
fn problems(plies: u8, seed: u64) -> impl Iterator<Item = (String, HashSet<Vec<Move>>)> {
    let games = Vec::from_iter(
        mates(plies)
            .games()
            .map(|game| (filter::describe(&game), game)),
    );
    let mut random = Stream::new(seed, 0, 0);
    let problem = move |_| {
        let (text, holds) = filter::clues(plies.into(), 0, &mut random);
        let fitting = HashSet::from_iter(
            games
                .iter()
                .filter(|(told, _)| holds(told))
                .map(|(_, game)| game.clone()),
        );
        ((1..games.len()).contains(&fitting.len()) || random.below(20) == 0)
            .then(|| (format!("mate {plies}; {text}"), fitting))
    };
    (0..).filter_map(problem)
}

/// `memory` is that of a forward search, if it is to be one.
fn agrees((text, fitting): (String, HashSet<Vec<Move>>), memory: Option<usize>) {
    let clues = parse(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let automaton = &Automaton::new(clues.plies, clues.list.iter().map(|(_, clue)| clue));
    let limits = &Limits {
        memory: memory.unwrap_or(1 << 20),
        listed: 10_000,
        ..Limits::default()
    };
    let solution = match memory {
        None => walk(&mates(clues.plies), automaton, limits, &|_| true),
        Some(_) => hunt(automaton, limits, &|_| true, &mut |_| ()).unwrap(),
    };
    let differs = |ply: usize| {
        fitting
            .iter()
            .any(|game| game[ply] != solution.games[0][ply])
    };
    assert_eq!(
        (solution.complete, &solution.found),
        (true, &fitting.len().into()),
        "{text}"
    );
    assert_eq!(
        solution.parting,
        (1..=clues.plies.into()).find(|&ply| differs(ply as usize - 1)),
        "{text}"
    );
    assert!(
        solution.games.len() == fitting.len() && HashSet::from_iter(solution.games) == fitting,
        "{text}"
    );
    for (_, clue) in &clues.list {
        assert!(Lang::En.clue(clue).ends_with('.') && Lang::Ja.clue(clue).ends_with('。'));
    }
}

#[test]
fn the_graph_gives_what_a_direct_filter_does() {
    problems(8, 1)
        .take(500)
        .for_each(|problem| agrees(problem, None));
}

#[test]
fn so_does_a_forward_search() {
    problems(7, 2)
        .take(16)
        .for_each(|problem| agrees(problem, Some(1 << 28)));
    // So little memory cuts every list into pieces.
    problems(8, 3)
        .take(2)
        .for_each(|problem| agrees(problem, Some(1 << 20)));
}

/// Whether a forward search would make each move of the `game`.
fn is_let_through(guide: &Guide, game: &[Move]) -> bool {
    let mut position = Position::start();
    let step = |state, (ply, &played): (u32, &Move)| {
        let before = position.clone();
        position.make(played);
        let face = before.piece_moved(played).after(played);
        let targets = guide.allowed()[ply as usize - 1].targets(face, played.from());
        (guide.step(&state, ply, played, [&before, &position])).filter(|_| targets.has(played.to()))
    };
    (1..).zip(game).try_fold(guide.first(), step).is_some()
}

#[test]
fn the_guide_loses_no_game() {
    for (text, fitting) in problems(8, 7).take(100) {
        let clues = parse(&text).unwrap();
        let automaton = &Automaton::new(8, clues.list.iter().map(|(_, clue)| clue));
        let guide = &Guide::new(automaton);
        assert!(
            fitting.iter().all(|game| is_let_through(guide, game)),
            "{text}"
        );
    }
}

/// Random clues seldom bear on one another, so these are made to be just true of a game.
#[test]
fn nor_where_counts_leave_no_slack() {
    let tests = [
        "check",
        "sente check",
        "gote check",
        "drop",
        "sente drop",
        "gote drop",
        "drop check",
        "B drop",
        "drop rank<4",
        "drop !check",
        "capture",
        "capture check",
        "promote",
        "decline check",
        "K",
        "major",
        "gote !P",
    ];
    let random = &mut Stream::new(8, 0, 0);
    for game in mates(9).games().step_by(3299) {
        let mut text = "mate 9".to_owned();
        for _ in 0..6 {
            let test = tests[random.below(tests.len() as u64) as usize];
            let fits = |count: &u8| {
                let clues = parse(&format!("mate 9; {count} {test}")).unwrap();
                Automaton::new(9, [&clues.list[0].1]).fits(&game)
            };
            let count = (0..=9).find(fits).unwrap();
            let manner = ["", "at least "][usize::from(count > 0 && random.below(3) == 0)];
            text += &format!("; {manner}{count} {test}");
        }
        let clues = parse(&text).unwrap();
        let automaton = &Automaton::new(9, clues.list.iter().map(|(_, clue)| clue));
        assert!(
            is_let_through(&Guide::new(automaton), &game),
            "{text}: {game:?}"
        );
    }
}

#[test]
fn the_guide_weighs_counts_together() {
    let goes_on = |text: &str, game: &str| {
        let clues = parse(text).unwrap();
        let automaton = &Automaton::new(clues.plies, clues.list.iter().map(|(_, clue)| clue));
        let game = Vec::from_iter(game.split(' ').map(|played| played.parse().unwrap()));
        is_let_through(&Guide::new(automaton), &game)
    };
    // The mate is a check too.
    assert!(goes_on("mate 9; 2 check", "7g7f 5a4b 8h3c+"));
    assert!(!goes_on("mate 9; 1 check", "7g7f 5a4b 8h3c+"));
    // Two drops and two captures take four moves.
    let drops = "mate 9; some sente drop rank=2; some sente drop rank=3";
    assert!(goes_on(drops, "7g7f 3c3d 8h2b"));
    assert!(!goes_on(drops, "7g7f 3c3d 9g9f"));
}

#[test]
#[ignore = "takes minutes"]
fn and_for_many_more_clues() {
    problems(9, 4)
        .take(30)
        .filter(|(_, fitting)| fitting.len() <= 10_000)
        .for_each(|problem| agrees(problem, None));
    (problems(8, 5)
        .take(80)
        .zip([1 << 22, 1 << 28].into_iter().cycle()))
    .for_each(|(problem, memory)| agrees(problem, Some(memory)));
}

#[test]
fn each_japanese_form_is_the_english_one() {
    let rules = |text: &str| {
        let clues = parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        (
            clues.plies,
            Vec::from_iter(clues.list.into_iter().map(|(_, clue)| clue)),
        )
    };
    for pair in include_str!("forms.tsv").lines() {
        let (english, japanese) = pair.split_once('\t').unwrap();
        assert_eq!(
            rules(&format!("mate 9; {english}")),
            rules(&format!("9手で詰み; {japanese}")),
            "{pair}"
        );
    }
    // These are the words that Japanese does without, or puts after a number.
    let is_grammar = |spelling| {
        [
            "mate", "in", "no", "some", "at", "least", "most", "of", "|", "!", "=", "<", ">",
        ]
        .contains(&spelling)
    };
    for (_, spellings) in VOCABULARY {
        assert!(
            is_grammar(spellings[0]) || spellings.iter().any(|spelling| !spelling.is_ascii()),
            "{spellings:?}"
        );
    }
}

#[test]
fn no_text_makes_the_reader_panic() {
    let random = &mut Stream::new(6, 0, 0);
    let lines = Vec::from_iter(
        include_str!("forms.tsv")
            .split(['\t', '\n'])
            .map(|line| Vec::from_iter(line.chars())),
    );
    let game = mates(8).games().next().unwrap();
    let mut read = 0;
    for _ in 0..20_000 {
        let [mut text, other] =
            [0, 1].map(|_| lines[random.below(lines.len() as u64) as usize].clone());
        let [first, second] =
            [&text, &other].map(|chars| random.below(chars.len() as u64 + 1) as usize);
        let [lost, gained] = [0, 1].map(|_| random.below(5) as usize);
        text.splice(
            first..(first + lost).min(text.len()),
            other.into_iter().skip(second).take(gained),
        );
        for (_, clue) in parse(&format!("mate 8;{}", String::from_iter(text)))
            .map_or(Vec::new(), |clues| clues.list)
        {
            Automaton::new(8, [&clue]).fits(&game);
            read += usize::from(Lang::En.clue(&clue) != Lang::Ja.clue(&clue));
        }
    }
    assert!((1000..15_000).contains(&read), "{read}");
}
