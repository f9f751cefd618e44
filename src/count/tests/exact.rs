use super::*;
use crate::count::exact::{a_b, a_e};
use crate::count::integer::{Int, Integer};
use crate::count::{Space, exact};
use crate::shogi::{Minishogi, Shogi};

fn brute_force<V: Variant>() {
    let mut sizes = [0; 4];
    weigh_boards::<V>(|position, hands| {
        sizes[..level(position)]
            .iter_mut()
            .for_each(|size| *size += hands as u64)
    });
    let counts = exact::<V>();
    assert_eq!(
        [counts.a_b, counts.a_d, counts.a_e, counts.a_f],
        sizes.map(BigUint::from),
        "{}",
        V::NAME
    );
}

#[test]
fn small_games_match_brute_force() {
    brute_force::<Pawns>();
    brute_force::<Sliders>();
    brute_force::<Generals>();
    brute_force::<Knights>();
    brute_force::<Bishops>();
}

#[test]
fn brute_force_sees_the_faults_that_validation_names() {
    for position in placements::<Minishogi>(1).take(20_000) {
        let faults = Position::<Minishogi>::new(&position.setup())
            .err()
            .unwrap_or_default();
        let expected = match faults.iter().map(|fault| fault.code()).min() {
            Some("C" | "D") => 1,
            Some("E") => 2,
            Some(_) => 3,
            None => 4,
        };
        assert_eq!(level(&position), expected);
    }
}

#[test]
fn a_e_is_the_size_of_the_ranked_space() {
    fn check<V: Variant>() {
        assert_eq!(a_e::<V, Int>().publish(), *Space::<V>::new().size());
    }
    check::<Shogi>();
    check::<Minishogi>();
    check::<Knights>();
}

#[test]
fn shogi_matches_an_independent_computation() {
    assert_eq!(
        a_b::<Shogi, Int>().to_string(),
        "159984261256683630021968974963507456771856416161364051522484067494013360"
    );
    assert_eq!(
        a_e::<Shogi, Int>().to_string(),
        "5553823854117341855774698863596065913490736798920017681031286668840256"
    );
}

#[test]
fn minishogi_matches_sampling() {
    let counts = exact::<Minishogi>();
    let levels: Vec<_> = placements::<Minishogi>(2)
        .take(300_000)
        .map(|position| level(&position))
        .collect();
    for (least, count) in (2..).zip([&counts.a_d, &counts.a_e, &counts.a_f]) {
        let members = levels.iter().map(|&level| i64::from(level >= least));
        assert_mean("share of A-B", members, float(count) / float(&counts.a_b));
    }
}

fn sample_a_f(samples: usize) {
    let members =
        a_e_samples::<Shogi>(3).map(|position| attackers_of_gote(&position).is_empty().into());
    assert_mean("A-F in A-E", members.take(samples), share_of_a_e(Term::AF));
}

#[test]
fn shogi_matches_sampling() {
    sample_a_f(1_000_000);
}

#[test]
#[ignore = "takes 2 minutes of CPU"]
fn shogi_matches_long_sampling() {
    sample_a_f(100_000_000);
}
