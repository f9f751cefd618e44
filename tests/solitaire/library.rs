//! The calls that bindings wrap.

use std::ops::ControlFlow::{Break, Continue};

use serde_json::to_value;
use shogi_reach::search::Watch;
use shogi_reach::solitaire::{
    Deal, Error, Game, Options, Verdict, experiment, solve, winnable_deals,
};
use shogi_reach::stats::Confidence;

use crate::{example, json};

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

#[test]
fn one_call_gives_all_that_the_command_prints() {
    let text = example("yukon-paper-fig1");
    for (flags, deal) in [
        ("-", Deal::Text(text.clone())),
        ("--seed 3 --deal 2", Deal::Seeded { seed: 3, number: 2 }),
        ("--pysol 50000", Deal::PySol(50_000)),
        ("--ms 50000", Deal::Microsoft(50_000)),
    ] {
        let report = solve(Game::Yukon, &deal, &Options::default()).unwrap();
        let printed = json(&format!("solve yukon {flags}"), &text);
        assert_eq!(to_value(report).unwrap(), printed);
    }
    let refill = options(|options| options.dealing = "refill".parse().ok());
    let summary = experiment(Game::Citadel, 4, 30, Confidence::default(), &refill).unwrap();
    let printed = json("experiment citadel --seed 4 -n 30 --dealing refill", "");
    assert_eq!(to_value(summary).unwrap(), printed);
}

#[test]
fn a_watch_hears_of_every_state() {
    let mut watched = options(|options| options.watch = Watch::new());
    let summary = experiment(Game::Citadel, 1, 30, Confidence::default(), &watched).unwrap();
    assert_eq!(watched.watch.nodes(), summary.states);
    watched.short = true;
    let report = solve(Game::Yukon, &Deal::PySol(2), &watched).unwrap();
    assert_eq!(watched.watch.nodes(), summary.states + report.states);
}

#[test]
fn a_cancelled_search_stops_soon_and_claims_nothing() {
    let impatient = |verdicts_only| {
        options(|options| {
            let limit = |states| {
                if states < 5_000 {
                    Continue(())
                } else {
                    Break(())
                }
            };
            (options.watch, options.verdicts_only) = (Watch::calling(limit), verdicts_only);
        })
    };
    let hard = Deal::Seeded {
        seed: 1,
        number: 569,
    };
    for verdicts_only in [false, true] {
        let report = solve(Game::Yukon, &hard, &impatient(verdicts_only)).unwrap();
        assert_eq!(report.verdict, Verdict::Undecided);
        assert!((5_000..8_000).contains(&report.states), "{}", report.states);
        let options = impatient(verdicts_only);
        let summary = experiment(Game::Yukon, 1, 1 << 40, Confidence::default(), &options);
        assert_eq!(summary, Err(Error::Cancelled));
    }
    let mut winnable = winnable_deals(Game::Yukon, hard, &impatient(true)).unwrap();
    assert_eq!(winnable.next(), Some(Err(Error::Cancelled)));
}

#[test]
fn an_experiment_ignores_no_option_in_silence() {
    for (deals, options) in [
        (0, Options::default()),
        (1, options(|options| options.short = true)),
        (1, options(|options| options.single_pass = true)),
    ] {
        let summary = experiment(Game::Yukon, 1, deals, Confidence::default(), &options);
        assert_eq!(summary, Err(Error::NotAnExperiment));
    }
}
