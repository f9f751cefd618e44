//! What each bound costs beside its target, and beside the sampling that it replaces.

use std::hint::black_box;
use std::time::Instant;

use cpu_time::ProcessTime;
use shogi_reach::count::{self, Family, Space};
use shogi_reach::retro::Checker;
use shogi_reach::shogi::Shogi;
use shogi_reach::stats::Stream;

/// Wall and CPU seconds.
fn time<T>(work: impl FnOnce() -> T) -> (f64, f64) {
    let (wall, cpu) = (Instant::now(), ProcessTime::now());
    black_box(work());
    (wall.elapsed().as_secs_f64(), cpu.elapsed().as_secs_f64())
}

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    const SAMPLES: usize = 20_000;
    let mut stream = Stream::new(1, 0, 0);
    let space = Space::<Shogi>::new();
    let (_, sampling) =
        time(|| (0..SAMPLES).for_each(|_| _ = black_box(space.sample(&mut stream))));
    let report = |name, target: f64, (wall, cpu): (f64, f64)| {
        let samples = cpu / sampling * SAMPLES as f64;
        println!(
            "{name:<8}{wall:>8.3} s wall{cpu:>9.3} s CPU{:>6.0}% of {target} s, as long as {samples:.1e} unrankings",
            100.0 * wall / target
        );
    };
    report("paper", 0.1, time(count::paper));
    report("exact", 60.0, time(count::exact::<Shogi>));
    report("tight", 300.0, time(|| count::tight::<Shogi>(|_, _| ())));

    let (family, checker) = (Family::<Shogi>::new(), Checker::<Shogi>::new());
    let members: Vec<_> = (0..SAMPLES)
        .filter_map(|_| family.sample(&mut stream))
        .collect();
    let (_, built) = time(|| {
        members
            .iter()
            .for_each(|member| drop(black_box(family.retraction(member))))
    });
    let (_, searched) = time(|| {
        members
            .iter()
            .for_each(|member| _ = black_box(checker.check(member)))
    });
    println!(
        "the construction takes {:.0} us a member, {:.2} times as long as the checker's search",
        1e6 * built / SAMPLES as f64,
        built / searched
    );
}
