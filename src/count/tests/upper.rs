use super::*;
use crate::count::upper::{EXACT_PATH, has_two_near_checkers, removed};
use crate::shogi::Minishogi;
use crate::shogi::attacks::between;

/// What a position of A-E adds to the count of those removed, as the docs define it.
fn weight<V: Variant>(position: &Position<V>) -> i64 {
    let king = position.king(Color::Gote);
    let paths = attackers_of_gote(position)
        .into_iter()
        .map(|from| between(from, king).len());
    let [mut near, mut short, mut long] = [0; 3];
    for path in paths {
        *match path {
            0 => &mut near,
            _ if path <= EXACT_PATH => &mut short,
            _ => &mut long,
        } += 1;
    }
    i64::from(has_two_near_checkers(position)) * (i64::from(near == 0) * (1 - short) - long)
}

fn brute_force<V: Variant>() {
    let (mut weights, mut impossible) = (0, 0);
    weigh_boards::<V>(|position, hands| {
        if has_two_near_checkers(position) && level(position) >= 3 {
            weights += hands * weight(position);
            if level(position) == 4 {
                impossible += hands;
                assert!(!position.has_predecessor());
            }
        }
    });
    assert_eq!(
        removed::<V, Int>(&|_| ()).to_string(),
        weights.to_string(),
        "{}",
        V::NAME
    );
    assert!(0 < weights && weights <= impossible, "{}", V::NAME);
}

#[test]
fn small_games_match_brute_force() {
    brute_force::<Pawns>();
    brute_force::<Sliders>();
    brute_force::<Generals>();
    brute_force::<Knights>();
}

#[test]
fn minishogi_matches_sampling() {
    let all = crate::count::exact::a_e::<Minishogi, Int>();
    let share = float(&removed::<Minishogi, Int>(&|_| ()).publish()) / float(&all.publish());
    let weights = a_e_samples::<Minishogi>(4).map(|position| weight(&position));
    assert_mean("removed from A-E", weights.take(3_000_000), share);
}

fn sample_shogi(weighed: usize, retracted: usize) {
    let weights = a_e_samples::<Shogi>(5).map(|position| weight(&position));
    assert_mean(
        "removed from A-E",
        weights.take(weighed),
        share_of_a_e(recorded::REMOVED),
    );
    let a_f = a_e_samples::<Shogi>(6).filter(|position| attackers_of_gote(position).is_empty());
    for position in a_f.filter(has_two_near_checkers).take(retracted) {
        assert_eq!(position.unmoves(), []);
    }
}

#[test]
fn shogi_matches_sampling() {
    sample_shogi(1_000_000, 50_000);
}

#[test]
#[ignore = "takes 2 minutes of CPU"]
fn shogi_matches_long_sampling() {
    sample_shogi(100_000_000, 1_000_000);
}

/// The lemma by the forward rules alone, so that it does not rest on un-moves.
#[test]
fn no_legal_move_gives_two_near_checks() {
    let a_f = a_e_samples::<Shogi>(7).filter(|position| attackers_of_gote(position).is_empty());
    let mut double_checks = 0;
    for position in a_f.take(30_000) {
        for played in position.legal_moves() {
            let mut after = position.clone();
            after.make(played);
            assert!(!has_two_near_checkers(&after));
            double_checks += usize::from(after.checkers().len() == 2);
        }
    }
    assert!(double_checks > 100, "{double_checks}");
}
