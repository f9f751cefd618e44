//! How seeds and numbers become deals.

use shogi_reach::solitaire::{Card, Deal, Dealing, Deals, Game, Position, Suit};

const SUITS: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

fn citadel(dealing: Dealing) -> Deals {
    let mut series = Deals::new(Game::Citadel, 1);
    series.dealing = dealing;
    series
}

/// Published results name their seeds, so these deals must never change.
#[test]
fn seeds_give_the_same_deals_in_every_release() {
    let games = Game::ALL.iter().map(|&game| Deals::new(game, 1));
    let all = games.chain(Dealing::ALL[1..].iter().copied().map(citadel));
    let text: String = all
        .map(|series| format!("# {} {}\n{}", series.game, series.dealing, series.deal(3)))
        .collect();
    assert_eq!(text, include_str!("deal-3-of-seed-1.txt"));
}

#[test]
fn rows_have_the_lengths_of_the_papers() {
    for (game, expected) in [
        (Game::BeleagueredCastle, &[6; 8][..]),
        (Game::StreetsAndAlleys, &[7, 7, 7, 7, 6, 6, 6, 6]),
        (Game::CastleTenRows, &[6, 6, 5, 5, 5, 5, 5, 5, 5, 5]),
        (Game::Fortress, &[6, 6, 5, 5, 5, 5, 5, 5, 5, 5]),
        (Game::Yukon, &[1, 6, 7, 8, 9, 10, 11]),
    ] {
        let deal = Deals::new(game, 8).deal(0);
        assert_eq!(deal.rows().map(<[_]>::len).collect::<Vec<_>>(), expected);
        for row in 0..game.rows() {
            assert_eq!(
                deal.face_down(row),
                if game == Game::Yukon { row } else { 0 }
            );
        }
    }
}

#[test]
fn each_dealing_rule_does_what_its_name_says() {
    let cards_up = |deal: &Position| SUITS.map(|suit| deal.foundation(suit)).iter().sum::<u8>();
    for &dealing in Dealing::ALL {
        let deals: Vec<_> = (0..4000).map(|n| citadel(dealing).deal(n)).collect();
        let is_even = |deal: &Position| {
            let lengths = || deal.rows().map(<[_]>::len);
            lengths().max().unwrap() - lengths().min().unwrap() <= 1
        };
        let name = dealing.name();
        assert_eq!(
            deals.iter().all(is_even),
            name.ends_with("refill"),
            "{name}"
        );
        // Without the tops, a suit reaches rank k when its first k cards come in order.
        let in_order = |k: u32| 1.0 / f64::from((1..=k).product::<u32>());
        let expected = 4.0 * (1..10).map(in_order).sum::<f64>()
            + if name.starts_with("aces") { 4.0 } else { 0.0 };
        let mean = deals
            .iter()
            .map(|deal| f64::from(cards_up(deal)))
            .sum::<f64>()
            / 4000.0;
        if name.ends_with("tops") {
            assert!(mean > expected + 0.3, "{name}: {mean}");
        } else {
            assert!((mean - expected).abs() < 0.12, "{name}: {mean}");
        }
    }
}

#[test]
fn a_card_is_equally_likely_in_every_place() {
    let (card, mut counts) = (Card::new(7, Suit::Hearts).unwrap(), [0.0f64; 52]);
    for deal in (0..10_400).map(|n| Deals::new(Game::StreetsAndAlleys, 6).deal(n)) {
        counts[deal.rows().flatten().position(|&c| c == card).unwrap()] += 1.0;
    }
    let chi_squared: f64 = counts.iter().map(|n| (n - 200.0).powi(2) / 200.0).sum();
    assert!((25.0..88.0).contains(&chi_squared), "{chi_squared}");
}

/// The file is what pysol-cards 0.24 prints. pysol_cards_check.py compares 8,000 deals.
#[test]
fn numbered_deals_are_those_of_pysol_cards() {
    let deals = include_str!("numbered-deals.txt").split("# ").skip(1);
    assert_eq!(deals.clone().count(), 12);
    for (name, board) in deals.map(|deal| deal.split_once('\n').unwrap()) {
        let words: Vec<&str> = name.split(' ').collect();
        let (game, number) = (words[0].parse().unwrap(), words[2].parse().unwrap());
        let deal = match words[1] {
            "pysol" => Deal::PySol(number),
            _ => Deal::Microsoft(number),
        };
        let expected = Position::parse(game, board).unwrap();
        assert_eq!(deal.position(game, None), Ok(expected), "{name}");
    }
}
