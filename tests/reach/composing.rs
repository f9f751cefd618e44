//! The verdict before the count, comparisons, batches and next moves, each against a plain route.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;
use shogi_reach::analysis::{
    Analysis, Finished, Merged, Options, Problem, Solved, Soundness, merge,
};
use shogi_reach::runs::{Driver, InMemory, Store};
use shogi_reach::search::Watch;
use shogi_reach::shogi::{Move, Shogi};

use crate::support;

/// It has 498 games of 11 plies, of every kind.
const COOKED: &str = "lnsgkg1nl/1r5s1/pppp4p/5Bpp1/9/2P6/PP1PPPPPP/1S5R1/LN1GKGSNL w B2P 12";

fn solve(text: &str, set: impl FnOnce(&mut Problem)) -> Solved {
    let mut problem = Problem::default();
    set(&mut problem);
    Analysis::new(Options::default())
        .unwrap()
        .solve(text, &problem)
        .unwrap()
}

fn usi(game: &[Move]) -> String {
    game.iter()
        .fold("startpos moves".to_owned(), |text, played| {
            format!("{text} {played}")
        })
}

/// The listed games differ, and are legal games of the right length to the diagram.
fn assert_cooked(solved: &Solved) {
    let games = &solved.solutions;
    assert!(
        solved.verdict == Soundness::Cooked && games.len() >= 2 && games[0] != games[1],
        "{solved}"
    );
    for game in games {
        let end = &Analysis::new(Options::default()).unwrap().check(&usi(game))[0];
        assert!(
            end.sfen
                .iter()
                .flat_map(|sfen| sfen.split(' ').take(3))
                .eq(solved.sfen.split(' ').take(3))
        );
        assert_eq!(Some(game.len() as u32), solved.plies);
    }
}

#[test]
fn a_draft_that_is_too_hard_to_count_is_cooked_at_once() {
    let draft = "ln1gk2nl/1r1sg2s1/ppppp2pp/9/3+b1p3/9/PP1PPPPPP/4GS1R1/2SGK2NL w Pbnlp 28";
    for enough in [2, 30] {
        let solved = solve(draft, |problem| {
            (problem.stop_after, problem.max_nodes) = (Some(enough), Some(100_000))
        });
        assert_cooked(&solved);
        assert!(!solved.complete && solved.is_settled() && solved.at_least >= Some(enough.into()));
        // The input's own game counts before any search does.
        let given = solve(&usi(&solved.solutions[1]), |problem| {
            problem.max_nodes = Some(1)
        });
        assert_eq!(given.solutions[0], solved.solutions[1]);
    }
}

#[test]
fn stopping_after_two_leaves_a_sound_problem_sound() {
    let solved = solve("startpos moves 7g7f 3c3d 8h2b+", |problem| {
        problem.stop_after = Some(2)
    });
    assert!(solved.verdict == Soundness::Sound && solved.complete && solved.comparison.is_none());
}

#[test]
fn a_comparison_sorts_every_game_as_its_moves_say() {
    let mut kinds_met = HashMap::new();
    let diagrams = [COOKED, "startpos moves 7g7f 3c3d 8h2b+ 3a2b 2g2f 8c8d 1g1f"];
    for diagram in diagrams {
        let all = solve(diagram, |problem| problem.listed = 10_000).solutions;
        for game in all.iter().step_by(all.len() / 4) {
            let words = |game: &[Move], is_bare: bool, is_sorted: bool| {
                let word = |(ply, played): (usize, &Move)| {
                    format!(
                        "{} {}",
                        ply % 2,
                        played
                            .to_string()
                            .replace(['+', ' '][usize::from(!is_bare)], "")
                    )
                };
                let mut words = Vec::from_iter(game.iter().enumerate().map(word));
                if is_sorted {
                    words.sort();
                }
                words
            };
            let kind = |other: &[Move]| {
                let tests = [
                    ("promotion", true, false),
                    ("order", false, true),
                    ("both", true, true),
                ];
                let same = tests.into_iter().find(|&(_, bare, sorted)| {
                    words(other, bare, sorted) == words(game, bare, sorted)
                });
                same.map_or("route", |(name, ..)| name)
            };
            // With no list, every example has to be looked for.
            let found = solve(&usi(game), |problem| problem.listed = 0)
                .comparison
                .unwrap();
            assert_eq!(found.game, *game);
            for (name, cooks) in [
                ("order", found.order),
                ("promotion", found.promotion),
                ("both", found.order_and_promotion),
                ("route", found.route),
            ] {
                let expected = Vec::from_iter(
                    all.iter()
                        .filter(|other| *other != game && kind(other) == name),
                );
                assert_eq!(cooks.games, Some(expected.len().into()), "{name}");
                assert_eq!(
                    cooks
                        .example
                        .is_some_and(|example| expected.contains(&&example)),
                    !expected.is_empty(),
                    "{name}"
                );
                *kinds_met.entry(name).or_insert(0) += expected.len();
            }
        }
    }
    assert!(kinds_met.values().all(|&games| games > 0), "{kinds_met:?}");
}

#[test]
fn the_next_moves_are_those_after_which_solving_says_sound() {
    let (analysis, game) = (
        Analysis::new(Options::default()).unwrap(),
        "startpos moves 7g7f 3c3d 8h2b+ 3a2b",
    );
    for game in [
        game,
        "startpos moves 7g7f 3c3d 8h2b+",
        "startpos moves 7g7f 3c3d",
    ] {
        let entry = analysis.read_one(game).unwrap();
        let next = analysis
            .extend(&entry, &Problem::default(), &mut |_| ())
            .unwrap();
        let mut expected = support::position::<Shogi>(&next.base.sfen).legal_moves();
        expected.retain(|played| {
            solve(&format!("{game} {played}"), |_| ()).verdict == Soundness::Sound
        });
        assert_eq!(
            Vec::from_iter(next.moves.iter().map(|next| next.played)),
            expected
        );
        assert_eq!(expected.is_empty(), game.ends_with("3a2b"));
    }
}

fn in_batches(text: &str, driver: &Driver, watch: Watch) -> Finished<Solved> {
    let mut options = Options::default();
    options.watch = watch;
    let analysis = Analysis::new(options).unwrap();
    let entry = analysis.read_one(text).unwrap();
    analysis
        .solve_in_batches(&entry, &Problem::default(), driver, &mut |_| ())
        .unwrap()
}

fn merged(records: &[String]) -> Solved {
    let stores = Vec::from_iter(
        records
            .iter()
            .map(|record| InMemory::new("shard".into(), record.clone())),
    );
    match merge(
        &Vec::from_iter(stores.iter().map(|store| store as &dyn Store)),
        Default::default(),
    ) {
        Ok(Merged::Solved(solved)) => *solved,
        other => panic!("{other:?}"),
    }
}

#[test]
fn shards_add_up_to_the_count() {
    for text in [
        COOKED,
        "startpos moves 7g7f 3c3d 2g2f",
        "startpos moves 7g7f",
        "startpos moves 5i5h 5a5b 5h5i 5b5a",
    ] {
        let shard = |index| {
            let mut driver = Driver::default();
            driver.shard = Some(format!("{index}/3").parse().unwrap());
            in_batches(text, &driver, Watch::new())
                .record()
                .unwrap()
                .to_owned()
        };
        let (whole, found) = (solve(text, |_| ()), merged(&[3, 1, 2].map(shard)));
        assert_eq!(
            (&found.games, found.parting, found.verdict),
            (&whole.games, whole.parting, whole.verdict)
        );
        assert_eq!(found.solutions.len(), whole.solutions.len());
    }
}

#[test]
fn a_count_that_is_cancelled_goes_on_from_its_checkpoint() {
    let (store, mut driver) = (
        Arc::new(InMemory::new("checkpoint".into(), String::new())),
        Driver::default(),
    );
    driver.checkpoint = Some(store.clone());
    let text = "startpos moves 7g7f 3c3d 2g2f 8c8d 6i7h 4a3b 3i4h 7a6b 4h3i 6b7a";
    let mut unbroken = Driver::default();
    unbroken.checkpoint = Some(Arc::new(InMemory::default()));
    let whole = in_batches(text, &unbroken, Watch::new()).whole().unwrap();
    let limit = whole.nodes * 3 / 4;
    let watch = Watch::calling(move |nodes| {
        if nodes < limit {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    let stopped = in_batches(text, &driver, watch).whole().unwrap();
    assert!(
        !stopped.complete
            && stopped.at_least < whole.games
            && stopped.at_least > Some(BigUint::ZERO)
    );
    let resumed = in_batches(text, &driver, Watch::new()).whole().unwrap();
    assert_eq!(
        (&resumed.games, &resumed.solutions),
        (&solve(text, |_| ()).games, &whole.solutions)
    );
    assert_eq!(
        in_batches(text, &driver, Watch::new())
            .whole()
            .unwrap()
            .nodes,
        0
    );
    assert_eq!(merged(&[store.record()]).games, whole.games);
}

/// If the split into batches changed, this shard and a new one would not add up.
#[test]
fn a_stored_shard_fits_a_new_one() {
    let mut driver = Driver::default();
    driver.shard = Some("2/2".parse().unwrap());
    let second = in_batches(COOKED, &driver, Watch::new())
        .record()
        .unwrap()
        .to_owned();
    let first = include_str!("stored/solve-1-of-2.json").to_owned();
    assert_eq!(merged(&[first, second]).games, Some(498u32.into()));
}

#[test]
#[ignore = "reads ../shared"]
fn the_shared_hard_problems_have_their_counts() {
    for row in support::shared("games/hard-proof-games.tsv")
        .lines()
        .skip(1)
    {
        let cells = Vec::from_iter(row.split('\t'));
        let solved = solve(cells[0], |problem| problem.plies = cells[1].parse().ok());
        assert_eq!(solved.games.unwrap().to_string(), cells[2], "{row}");
    }
}
