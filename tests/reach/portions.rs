//! The parts of L, against every position of tiny boards.

use std::fs;
use std::path::Path;

use num_bigint::BigUint;
use serde_json::Value;
use shogi_reach::analysis::Estimated;
use shogi_reach::count::Space;
use shogi_reach::estimate::{By, Class, Estimate, Estimator, Method, Portion, Size};
use shogi_reach::shogi::{Color, Kind, Position, Setup, Shogi, Variant};
use shogi_reach::stats::Confidence;

use crate::commands::succeed;
use crate::support::{LanceAndKnight, PawnAndRook, forward_closure};

fn class<V: Variant>(setup: &Setup, by: By) -> Class {
    let held = Color::ALL
        .iter()
        .flat_map(|&color| Kind::IN_HAND.map(|kind| setup.hand(color, kind)));
    match by {
        By::InHand => Class::Pieces(held.sum()),
        By::Promoted => Class::Pieces(
            setup
                .pieces()
                .filter(|(_, piece)| piece.is_promoted())
                .count() as u8,
        ),
        _ => match Position::<V>::new(setup).unwrap() {
            position if !position.in_check() => Class::None,
            position if position.legal_moves().is_empty() => Class::Mate,
            _ => Class::Check,
        },
    }
}

fn split<V: Variant>(estimator: &Estimator<V>, seed: u64) -> Estimate {
    let plan = estimator.plan(seed, Size::Samples(4096)).unwrap();
    estimator.summarize(&estimator.run(plan), Confidence::default())
}

fn intervals_cover_the_truth<V: Variant>() {
    let reachable = Vec::from_iter(
        forward_closure::<V>()
            .into_iter()
            .filter(|setup| setup.turn() == Color::Sente),
    );
    let space = Space::<V>::new();
    let placements = Vec::from_iter((0u32..).map_while(|rank| space.unrank(&rank.into())));
    let (mut intervals, mut misses) = (0, 0);
    for by in [By::InHand, By::Promoted, By::Check] {
        let count = |setups: &[Setup], value| {
            setups
                .iter()
                .filter(|setup| class::<V>(setup, by) == value)
                .count()
        };
        let estimator = Estimator::<V>::new(Method::Plain).with_split(by, Size::Samples(12_000));
        let runs = Vec::from_iter(
            (0..if by == By::Check { 3 } else { 12 }).map(|seed| split(&estimator, seed)),
        );
        let mut all = 0;
        for (index, part) in runs[0].by.iter().enumerate() {
            let truth = count(&reachable, part.value);
            assert!(
                by == By::Check || part.placements == BigUint::from(count(&placements, part.value))
            );
            misses += runs
                .iter()
                .filter(|run| !run.by[index].interval.contains(truth as f64))
                .count();
            (intervals, all) = (intervals + runs.len(), all + truth);
        }
        assert_eq!(all, reachable.len());
    }
    assert!(misses * 10 <= intervals, "{misses} of {intervals}");
}

#[test]
fn on_tiny_boards_the_intervals_cover_the_truth() {
    intervals_cover_the_truth::<PawnAndRook>();
    intervals_cover_the_truth::<LanceAndKnight>();
}

#[test]
fn the_strata_of_shogi_make_up_the_whole() {
    for (by, parts) in [(By::InHand, 39), (By::Promoted, 35)] {
        let found = split(
            &Estimator::<Shogi>::new(Method::Sweep).with_split(by, Size::Samples(200_000)),
            1,
        );
        assert_eq!(found.by.len(), parts);
        assert_eq!(
            &found
                .by
                .iter()
                .map(|part| &part.placements)
                .sum::<BigUint>(),
            Space::<Shogi>::new().size()
        );
        let variance = found
            .by
            .iter()
            .map(|part| part.std_error.powi(2))
            .sum::<f64>()
            + found.std_error.powi(2);
        let sum: f64 = found.by.iter().map(|part| part.estimate).sum();
        assert!(
            (sum - found.estimate).abs() < 3.0 * variance.sqrt(),
            "{sum}"
        );
        // With every piece in hand, each placement of the kings is reachable with each division.
        assert!(by != By::InHand || found.by[38].estimate == 5936.0 * 106_875.0);
    }
}

#[test]
fn each_part_has_the_precision_and_shards_add_up() {
    let (folder, line) = (
        tempfile::tempdir().unwrap(),
        "estimate --variant minishogi --precision 1e-2 --by",
    );
    let folder = folder.path();
    for by in ["in-hand", "check"] {
        let whole = succeed(folder, &format!("{line} {by} --json --plot whole.svg"));
        let parts = whole.parse::<Value>().unwrap()["by"]
            .as_array()
            .unwrap()
            .clone();
        assert_eq!(
            parts[2]["value"],
            if by == "check" {
                Value::from("mate")
            } else {
                2.into()
            }
        );
        assert!(
            parts.iter().all(|part| part["std_error"].as_f64().unwrap()
                <= 1e-2 * part["estimate"].as_f64().unwrap())
        );
        for shard in 1..=2 {
            fs::write(
                folder.join(shard.to_string()),
                succeed(folder, &format!("{line} {by} --shard {shard}/2")),
            )
            .unwrap();
        }
        assert_eq!(whole, succeed(folder, "merge 2 1 --json --plot merged.svg"));
        let plot = fs::read_to_string(folder.join("merged.svg")).unwrap();
        assert_eq!(plot.matches("<circle").count(), parts.len());
    }
}

#[test]
fn the_recorded_parts_add_up_to_the_long_estimate_and_are_in_the_manual() {
    let page = include_str!("../../docs/research/census.md");
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let whole: Value = succeed(root, "merge --json docs/research/estimate-shogi.json")
        .parse()
        .unwrap();
    for by in [By::InHand, By::Promoted, By::Check] {
        let parts = Estimated::recorded(by, Confidence::default()).estimate.by;
        let sum: f64 = parts.iter().map(|part| part.estimate).sum();
        let variance: f64 = parts.iter().map(|part| part.std_error.powi(2)).sum();
        assert!(
            (sum - whole["estimate"].as_f64().unwrap()).abs() < 3.0 * variance.sqrt(),
            "{by}"
        );
        for Portion {
            estimate, interval, ..
        } in parts
        {
            assert!(
                page.contains(&format!("| {estimate:.3e} |")),
                "{by}: {estimate:e}"
            );
            let margin = f64::max(estimate - interval.low, interval.high - estimate);
            assert!(
                margin < estimate * if by == By::Promoted { 2e-3 } else { 1e-3 },
                "{by}: {estimate:e}"
            );
        }
    }
}
