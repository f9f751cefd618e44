use super::*;
use crate::count::{ShinodaFamily, paper};
use crate::notation::sfen;
use crate::retro::{Checker, Verdict};

#[test]
fn the_steps_match_the_paper_or_an_independent_computation() {
    let bounds = paper();
    assert_eq!(bounds.file_patterns, [1, 16, 57]);
    assert_eq!(bounds.short_file_patterns, [1, 13, 36]);
    assert_eq!(bounds.king_file_patterns[2], 1620);
    assert_eq!(bounds.crude, BigUint::from(82_u8).pow(40) << (38 + 34));
    assert!(float(&bounds.at_most_37_pieces) < 3e68);
    let figures = [
        bounds.before_front_check,
        bounds.front_check,
        bounds.upper,
        bounds.lower,
    ];
    assert_eq!(
        figures.map(|count| format!("{:.6e}", float(&count))),
        ["1.081299e70", "1.740123e69", "9.072868e69", "4.653713e62"]
    );
}

/// Draws `draws` placements, keeps those in the paper's set, and looks in front of gote's king.
fn sample_front_checks(draws: usize) {
    let has_front_check = |position: Position<Shogi>| {
        let (king, attackers) = (position.king(Color::Gote), attackers_of_gote(&position));
        let by_pawn = !(attackers & position.plain(Color::Sente, Kind::Pawn)).is_empty();
        let is_faulty = by_pawn
            || kings_touch(&position)
            || has_dead(&position, &[Kind::Pawn])
            || has_doubled_pawns(&position);
        let front = Square::new(king.file(), king.rank() + 1);
        (!is_faulty).then(|| front.is_some_and(|front| attackers.has(front)))
    };
    let drawn: Vec<_> = placements(8).take(draws).map(has_front_check).collect();
    let (bounds, all) = (paper(), crate::count::exact::a_b::<Shogi, Int>().publish());
    let size = float(&bounds.before_front_check);
    assert_mean(
        "the paper's set in A-B",
        drawn.iter().map(|kept| kept.is_some().into()),
        size / float(&all),
    );
    let checks = || drawn.iter().flatten().map(|&check| i64::from(check));
    assert_mean(
        "front checks in it",
        checks(),
        float(&bounds.front_check) / size,
    );
    let sampled = checks().sum::<i64>() as f64 / checks().count() as f64 * size;
    assert!((sampled - float(&bounds.front_check)).abs() < (sampled - 1.669e69).abs());
}

#[test]
fn sampling_confirms_the_front_checks() {
    sample_front_checks(1_000_000);
}

#[test]
#[ignore = "takes 40 s of CPU"]
fn long_sampling_confirms_the_front_checks() {
    sample_front_checks(20_000_000);
}

#[test]
fn the_family_matches_brute_force_on_small_boards() {
    variant!(WithRook, zone 1, ["k...", "p...", "...P", ".R.K"]);
    variant!(WithBishop, zone 1, ["k..b", "p...", "...P", "...K"]);
    variant!(WithKnight, zone 1, ["k.n", "p..", "...", "..P", "..K"]);
    fn check<V: Variant>() {
        let (family, mut members) = (ShinodaFamily::<V>::analogue(), 0);
        let corners = || {
            V::BOARD.into_iter().filter(|square| {
                square.file() % (V::FILES - 1) == 0 && square.rank() % (V::RANKS - 1) == 0
            })
        };
        for sente in corners() {
            for gote in corners().filter(|&gote| gote != sente) {
                weigh_boards_with([sente, gote], |position, hands| {
                    members +=
                        u64::from(family.contains(position) && level(position) == 4) * hands as u64;
                });
            }
        }
        assert_eq!(family.size(), members.into(), "{}", V::NAME);
    }
    check::<WithRook>();
    check::<WithBishop>();
    check::<WithKnight>();
}

#[test]
fn the_family_is_as_large_as_counted_and_reachable() {
    let (family, checker) = (ShinodaFamily::new(), Checker::<Shogi>::new());
    let mut stream = Stream::new(9, 0, 0);
    let attempts: Vec<_> = (0..300_000)
        .map(|_| family.attempt(&mut stream).map(Box::new))
        .collect();
    let mut pieces = Shogi::PIECES;
    pieces[Kind::Pawn as usize] -= 2;
    let place =
        |by_free: Vec<Int>, kind| crate::count::exact::stock(pieces, kind).place(&by_free, 0);
    let scattered = Kind::IN_HAND
        .into_iter()
        .fold(crate::count::integer::leaving(73, 18), place);
    let share = float(&family.size()) / float(&scattered.into_iter().sum::<Int>().publish());
    assert_mean(
        "members",
        attempts.iter().map(|member| member.is_some().into()),
        share,
    );
    for member in attempts.iter().flatten() {
        assert_eq!(checker.check(member).verdict, Verdict::Reachable);
    }
}

#[test]
fn the_family_bars_what_the_diagram_bars() {
    let family = ShinodaFamily::new();
    let contains = |setup: &Setup| family.contains(&Position::unchecked(setup));
    let diagram = sfen::parse("8K/7+P1/9/9/9/9/9/1+p7/k8 b - 1").unwrap();
    assert!(contains(&diagram));
    let places = |kind| {
        let with_piece = |&square: &Square| {
            let mut setup = diagram.clone();
            setup.set(square, Some(Piece::new(Color::Sente, kind)));
            diagram.piece_at(square).is_none() && contains(&setup)
        };
        Shogi::BOARD.into_iter().filter(with_piece).count()
    };
    assert_eq!(
        [Kind::Rook, Kind::Bishop, Kind::Gold].map(places),
        [47, 68, 73]
    );
}
