use shogi_reach::estimate::{Estimate, Estimator, Method, PlanError, SamplingPlan, Size};
use shogi_reach::runs::Part;
use shogi_reach::shogi::{GoroGoro, Judkins, Minishogi, Shogi, Variant};
use shogi_reach::stats::Confidence;

fn estimate<V: Variant>(estimator: &Estimator<V>, samples: u64) -> Estimate {
    let plan = estimator.plan(1, Size::Samples(samples)).unwrap();
    estimator.summarize(&estimator.run(plan), Confidence::default())
}

fn shares(estimate: &Estimate) -> [f64; 8] {
    let s = estimate.shares;
    [s.c, s.d, s.e, s.f, s.g, s.h, s.unknown, s.reachable]
}

/// `published` and its error are Ishii and Tanaka's, up to mirror.
fn every_method_agrees_with<V: Variant>(published: f64, error: f64) {
    let [sweep, plain, naive] = [
        (Method::Sweep, 200_000),
        (Method::Plain, 50_000),
        (Method::Naive, 400_000),
    ]
    .map(|(method, samples)| estimate(&Estimator::<V>::new(method), samples));
    for ours in [&sweep, &plain, &naive] {
        assert_eq!(ours.unknown, 0);
        assert!(
            (ours.up_to_mirror - published).abs() < 3.0 * error.hypot(ours.std_error / 2.0),
            "{ours:?}"
        );
        assert!((shares(ours).iter().sum::<f64>() - 1.0).abs() < 1e-9);
    }
    // The naive sampler measures the shares that the sweep takes from exact counts.
    for (exact, seen) in shares(&sweep).into_iter().zip(shares(&naive)).take(5) {
        assert!(
            (exact - seen).abs() < 4.0 * (exact / naive.samples as f64).sqrt(),
            "{exact} against {seen}"
        );
    }
}

#[test]
fn shogi_agrees_with_the_published_estimate() {
    every_method_agrees_with::<Shogi>(6.55e68, 1.03e65);
}

#[test]
fn minishogi_agrees_with_the_published_estimate() {
    every_method_agrees_with::<Minishogi>(2.3775e18, 0.0015e18 / 1.96);
}

#[test]
fn the_portable_path_gives_the_same_result() {
    let estimator = Estimator::<Shogi>::new(Method::Sweep);
    assert_eq!(
        estimate(&estimator, 20_000),
        estimate(&estimator.portable(), 20_000)
    );
}

#[test]
fn unknowns_count_against_both_ends() {
    let truth = estimate(&Estimator::<Minishogi>::new(Method::Sweep), 100_000).estimate;
    for method in [Method::Sweep, Method::Plain] {
        let starved = estimate(
            &Estimator::<Minishogi>::new(method).with_max_nodes(25),
            20_000,
        );
        assert!(starved.unknown > 0 && starved.estimate < 0.95 * truth);
        assert!(starved.interval.low < starved.estimate && starved.interval.high > 0.99 * truth);
    }
}

#[test]
fn impossible_plans_are_refused() {
    let estimator = Estimator::<Minishogi>::new(Method::Sweep);
    for size in [
        Size::Samples(0),
        Size::Samples(u64::MAX),
        Size::Precision(1e-12),
        Size::Precision(1e-300),
    ] {
        assert_eq!(estimator.plan(1, size), Err(PlanError::Samples));
    }
    for precision in [0.0, -1.0, 1.0, f64::NAN] {
        assert_eq!(
            estimator.plan(1, Size::Precision(precision)),
            Err(PlanError::Precision)
        );
    }
}

/// These records pin both the stored format and how seeds become samples. If this fails, users'
/// checkpoints would resume with other samples: restore the behaviour.
#[test]
fn version_1_records_are_reproduced() {
    fn check<V: Variant>(record: &str) {
        let stored = Part::<SamplingPlan>::from_record(record).unwrap();
        let estimator = Estimator::<V>::new(stored.plan().method());
        estimator.accepts(stored.plan()).unwrap();
        let estimator = estimator.with_sampler(stored.plan().sampler()).unwrap();
        assert_eq!(
            estimator.run(estimator.plan(1, Size::Samples(10_000)).unwrap()),
            stored
        );
    }
    let records: Vec<_> = include_str!("stored/estimates-1.jsonl").lines().collect();
    assert_eq!(records.len(), 4);
    records[..3]
        .iter()
        .for_each(|record| check::<Shogi>(record));
    check::<Minishogi>(records[3]);
}

/// The sweep also estimates A-F, whose exact size is known: a check at the run's full precision.
#[test]
fn the_recorded_run_opens_and_meets_the_exact_a_f() {
    let run = Part::from_record(include_str!("../../docs/research/estimate-shogi.json")).unwrap();
    let recorded = Estimator::<Shogi>::new(Method::Sweep).summarize(&run, Confidence::default());
    assert_eq!(format!("{:.6e}", recorded.estimate), "1.309720e69");
    let (a_b, a_f) = (1.599_842_612_566_836e71, 1.907_668_899_673_111e69);
    let sampled = a_b * shares(&recorded)[4..].iter().sum::<f64>();
    assert!((sampled / a_f - 1.0).abs() < 3.0 * recorded.std_error / recorded.estimate);
}

#[test]
fn the_other_recorded_runs_open_and_agree_with_a_fresh_one() {
    fn check<V: Variant>(record: &str, printed: &str) {
        let estimator = Estimator::<V>::new(Method::Sweep);
        let recorded =
            estimator.summarize(&Part::from_record(record).unwrap(), Confidence::default());
        assert_eq!(format!("{:.5e}", recorded.estimate), printed);
        let fresh = estimate(&estimator, 100_000);
        assert!(
            (fresh.estimate - recorded.estimate).abs()
                < 3.5 * fresh.std_error.hypot(recorded.std_error),
            "{fresh:?}"
        );
    }
    check::<Minishogi>(
        include_str!("../../docs/research/estimate-minishogi.json"),
        "4.75696e18",
    );
    check::<GoroGoro>(
        include_str!("../../docs/research/estimate-gorogoro.json"),
        "2.36482e22",
    );
    check::<Judkins>(
        include_str!("../../docs/research/estimate-judkins.json"),
        "4.43966e24",
    );
}

#[test]
fn the_second_sampler_is_the_more_precise() {
    let sweep = || Estimator::<Shogi>::new(Method::Sweep);
    let [first, second] =
        [sweep().with_sampler(1).unwrap(), sweep()].map(|estimator| estimate(&estimator, 400_000));
    assert!(second.std_error < 0.85 * first.std_error);
    assert!((second.estimate - first.estimate).abs() < 3.0 * first.std_error);
    assert_eq!(sweep().with_sampler(3).err(), Some(PlanError::Sampler(3)));
}
