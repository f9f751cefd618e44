use super::*;
use crate::count::engine::{faces, is_gold_like};
use crate::count::integer::Int;
use crate::count::tests::*;
use crate::shogi::{Geometry, Kind, Minishogi, Piece, Shogi};

// The smallest boards with a workshop.
variant!(WithDragon, zone 3, ["k...", "p...", "....", "....", "....", "....", ".RGK"]);
variant!(WithHorse, zone 3, ["k..n", "b...", "....", "....", "....", "....", "..SK"]);
variant!(WithLance, zone 3, ["k..l", "p...", "....", "....", "....", "...P", "...K"]);

/// Takes a member back to bare kings, and plays the same moves forwards from there.
fn assert_retracts<V: Variant>(family: &QuietFamily<V>, member: &Position<V>) -> usize {
    let mut position = Position::<V>::new(&member.setup()).expect("a member has no fault");
    let unmoves = family.retraction(member).expect("it is a member");
    unmoves.iter().for_each(|&unmove| position.unmake(unmove));
    assert!(position.is_bare());
    for unmove in unmoves.iter().rev() {
        position.play(unmove.played).unwrap();
    }
    assert!(position == *member);
    unmoves.len()
}

fn with_turn<V: Variant>(position: &Position<V>, turn: Color) -> Position<V> {
    let mut position = position.clone();
    position.set_turn(turn);
    position
}

#[test]
fn small_games_match_brute_force_and_every_member_retracts() {
    fn check<V: Variant>() {
        let (family, mut members) = (QuietFamily::<V>::new(), 0);
        weigh_boards::<V>(|position, hands| {
            if level(position) >= 3 && family.contains(position) {
                members += hands;
                for turn in Color::ALL {
                    assert_retracts(&family, &with_turn(position, turn));
                }
            }
        });
        let counted = count::<V, Int>(&|_| ()).map(|count| count.to_string());
        assert_eq!(counted, [members.to_string(), "0".into()], "{}", V::NAME);
    }
    check::<Pawns>();
    check::<Sliders>();
    check::<Bishops>();
}

/// In how many of the three ways a placement is stuck, if it is in the set that the stuck ones are
/// counted in. It follows the docs square by square, and shares no code with the count.
fn stuck_weight<V: Variant>(plan: &Plan, position: &Position<V>) -> i64 {
    let mut pieces = position.pieces_on(position.occupied());
    let is_misplaced = |(square, piece): (Square, Piece)| {
        (is_gold_like(piece) || piece.is_pawn()) && !plan.template.allowed(piece).has(square)
    };
    if pieces.any(is_misplaced) || has_doubled_pawns(position) {
        return 0;
    }
    let gold_on = |square: Option<Square>| {
        position
            .piece_at(square?)
            .filter(|&piece| is_gold_like(piece))
            .map(Piece::color)
    };
    let has_shuttle = |color| {
        let area = plan.shuttle_area(color);
        area.into_iter()
            .filter(|&square| gold_on(Some(square)) == Some(color))
            .any(|square| {
                let along =
                    |ranks| Square::new(square.file(), square.rank().checked_add_signed(ranks)?);
                let is_hole = |hole| area.has(hole) && position.piece_at(hole).is_none();
                [-1, 1].into_iter().any(|way| {
                    along(way).is_some_and(is_hole) && gold_on(along(2 * way)) != Some(!color)
                })
            })
    };
    let is_crowded = plan
        .workshop
        .into_iter()
        .all(|square| gold_on(Some(square)).is_some());
    i64::from(is_crowded)
        + Color::ALL
            .into_iter()
            .filter(|&color| !has_shuttle(color))
            .count() as i64
}

#[test]
fn workshops_match_brute_force_and_every_member_retracts() {
    fn check<V: Variant>(every: usize) {
        let family = QuietFamily::<V>::new();
        let plans: Vec<_> = king_classes::<V>()
            .filter_map(|(kings, _)| Plan::find::<V>(kings))
            .collect();
        assert!(plans.len() > every);
        for plan in plans.into_iter().step_by(every) {
            // Three pieces can crowd only a smaller workshop.
            let small = Plan {
                workshop: plan.workshop.into_iter().take(2).collect(),
                ..plan.clone()
            };
            let [mut fitting, mut stuck, mut stuck_in_small, mut members] = [0; 4];
            weigh_boards_with::<V>(plan.template.kings, |position, hands| {
                let weight = stuck_weight(&plan, position);
                stuck += hands * weight;
                stuck_in_small += hands * stuck_weight(&small, position);
                if plan.template.fits(position, Bitboard::EMPTY) && level(position) >= 3 {
                    fitting += hands;
                    assert_eq!(family.contains(position), weight == 0);
                    if weight == 0 {
                        members += 1;
                        assert_retracts(
                            &family,
                            &with_turn(position, Color::ALL[members as usize % 2]),
                        );
                    }
                }
            });
            let counted: [Int; 3] = [
                engine::count(V::PIECES, [plan.template.board()], &|_| ()),
                stuck::count::<V, Int>(&[(plan, 1)]),
                stuck::count::<V, Int>(&[(small, 1)]),
            ];
            assert_eq!(
                counted,
                [fitting, stuck, stuck_in_small].map(Int::from),
                "{}",
                V::NAME
            );
            assert!(members > 0);
        }
    }
    check::<WithDragon>(7);
    check::<WithHorse>(8);
    check::<WithLance>(9);
}

#[test]
fn the_classes_of_kings_cover_every_placement() {
    assert_eq!(
        king_classes::<Shogi>()
            .map(|(_, images)| images)
            .sum::<i128>(),
        81 * 80 - 544
    );
}

/// Fills the squares that `priority` puts first with as many promoted pieces as it can.
fn extreme_member(
    plan: &Plan,
    stream: &mut Stream,
    promoted_in_8: u64,
    priority: impl Fn(Square, Color) -> i64,
) -> Position<Shogi> {
    let mut position = bare::<Shogi>(plan.template.kings);
    position.set_turn(Color::ALL[stream.below(2) as usize]);
    let mut free = Shogi::BOARD & !position.occupied();
    let put = |position: &mut Position<Shogi>, square, piece: Piece| {
        position.put(square, piece);
        *position.hand_mut(Color::Sente, piece.kind()) -= 1;
    };
    free = free.without(pick(plan.workshop, stream).unwrap());
    let mut shuttles = 0;
    while let Some(&color) = Color::ALL.get(shuttles) {
        let (area, mut golds) = (
            plan.shuttle_area(color) & free,
            faces(color).filter(|&piece| is_gold_like(piece)),
        );
        let square = pick(area, stream).unwrap();
        let line = [1, 2].map(|ranks| Square::new(square.file(), square.rank() + ranks));
        if line[0].is_some_and(|hole| area.has(hole))
            && line[1].is_none_or(|beyond| free.has(beyond))
        {
            put(
                &mut position,
                square,
                golds.nth(stream.below(5) as usize).unwrap(),
            );
            free = line
                .into_iter()
                .flatten()
                .fold(free.without(square), Bitboard::without);
            shuttles += 1;
        }
    }
    let held = |kind| std::iter::repeat_n(kind, position.hand(Color::Sente, kind).into());
    let mut kinds: Vec<_> = Kind::IN_HAND.into_iter().flat_map(held).collect();
    stream.shuffle(&mut kinds);
    for kind in kinds {
        let piece = Piece::new(Color::ALL[stream.below(2) as usize], kind);
        let piece = piece
            .promoted()
            .filter(|_| stream.below(8) < promoted_in_8)
            .unwrap_or(piece);
        let squares = (plan.template.allowed(piece) & free).into_iter();
        let lawful = squares.filter(|&square| {
            !(piece.is_pawn() && position.has_pawn_on_file(piece.color(), square))
        });
        if let Some(square) = lawful.min_by_key(|&square| priority(square, piece.color())) {
            put(&mut position, square, piece);
            free = free.without(square);
        }
    }
    position
}

/// Crowds the workshop, the kings, the first and last squares of the order, and the ranks that
/// are farthest from promotion.
fn retract_extremes(every: usize) {
    let family = QuietFamily::<Shogi>::new();
    let mut stream = Stream::new(10, 0, 0);
    let all_kings = (0..81 * 81)
        .step_by(every)
        .map(|i| [i / 81, i % 81].map(Square::from_index));
    let (mut members, mut longest) = (0, 0);
    for plan in all_kings.filter_map(|kings| family.plan(kings)) {
        let place = |square| {
            plan.order
                .iter()
                .position(|&s| s == square)
                .map_or(-1, |i| i as i64)
        };
        let to_kings = |square: Square| {
            plan.template
                .kings
                .map(|king| i64::from(king.distance(square)))
        };
        let priorities: [&dyn Fn(Square, Color) -> i64; 6] = [
            &|square, _| place(square),
            &|square, _| -place(square),
            &|square, _| {
                plan.workshop
                    .into_iter()
                    .map(|s| i64::from(s.distance(square)))
                    .sum()
            },
            &|square, color| to_kings(square)[color as usize],
            &|square, color| to_kings(square)[!color as usize],
            &|square, color| i64::from(square.rank()) * [-1, 1][color as usize],
        ];
        for priority in priorities {
            for promoted_in_8 in [8, 7, 0] {
                let member = extreme_member(plan, &mut stream, promoted_in_8, priority);
                longest = longest.max(assert_retracts(&family, &member));
                members += 1;
            }
        }
    }
    assert!(members * every > 90_000);
    println!("{members} extreme members, the longest in {longest} plies");
}

#[test]
fn extreme_members_retract() {
    retract_extremes(97);
}

#[test]
#[ignore = "takes 30 s of CPU"]
fn extreme_members_retract_for_all_kings() {
    retract_extremes(1);
}

fn retract_samples<V: Variant>(family: &QuietFamily<V>, samples: usize) {
    let mut stream = Stream::new(11, 0, 0);
    let plies = (0..samples).map(|i| {
        let member = family.sample(&mut stream).unwrap();
        assert_retracts(family, &with_turn(&member, Color::ALL[i % 2]))
    });
    println!(
        "{samples} members of {}, {} plies on average",
        V::NAME,
        plies.sum::<usize>() / samples
    );
}

#[test]
fn minishogi_matches_sampling_and_its_members_retract() {
    let family = QuietFamily::<Minishogi>::new();
    let [members, _] = count::<Minishogi, Int>(&|_| ());
    let all = crate::count::exact::a_e::<Minishogi, Int>();
    let hits = a_e_samples(12).map(|position| family.contains(&position).into());
    let share = float(&members.publish()) / float(&all.publish());
    assert_mean("members in A-E", hits.take(3_000_000), share);
    retract_samples(&family, 2_000);
}

#[test]
fn shogi_matches_sampling_and_its_members_retract() {
    let counted = 1_000_000;
    let family = QuietFamily::<Shogi>::new();
    let mut members = 0;
    let fits = a_e_samples::<Shogi>(13).take(counted).map(|position| {
        let plan = family.plan(Color::ALL.map(|color| position.king(color)));
        let fits = plan.is_some_and(|plan| plan.template.fits(&position, Bitboard::EMPTY));
        members += usize::from(fits && family.contains(&position));
        fits.into()
    });
    assert_mean("fitting in A-E", fits, share_of_a_e(recorded::FITTING));
    let share = members as f64 / counted as f64;
    println!("members in A-E: sampled {share:.7}");
    assert!(share > share_of_a_e(recorded::FITTING) - share_of_a_e(recorded::STUCK));
    retract_samples(&family, 3_000);
}

#[test]
#[ignore = "takes 20 s of CPU"]
fn long_sampling_confirms_the_stuck_count() {
    let family = QuietFamily::<Shogi>::new();
    let weights = placements::<Shogi>(14).map(|position| {
        let plan = family.plan(Color::ALL.map(|color| position.king(color)));
        plan.map_or(0, |plan| stuck_weight(plan, &position))
    });
    let all = crate::count::exact::a_b::<Shogi, Int>().publish();
    assert_mean(
        "stuck in A-B",
        weights.take(8_000_000),
        recorded::STUCK.parse::<f64>().unwrap() / float(&all),
    );
}
