//! What is written reads back, in our readers and in rsshogi's.

use rsshogi::records::formats as peer;
use shogi_reach::notation::{Format, Illegality, Mistake, Record, sfen};
use shogi_reach::shogi::{
    Color, Handicap, Kind, Minishogi, Move, Piece, Position, Setup, Shogi, Square, Variant,
    VariantName,
};
use shogi_reach::stats::Stream;
use shogi_reach::with_variant;

use crate::support::{random_game, read, setup};

fn squares(setup: &Setup) -> Vec<Square> {
    let all = (0..81).filter_map(|index| Square::new(index / 9, index % 9));
    all.filter(|&square| setup.has_square(square)).collect()
}

/// Any placement, with no regard for the rules.
fn random_setup<V: Variant>(random: &mut Stream) -> Setup {
    let (mut setup, density) = (Setup::empty::<V>(), random.below(11));
    for square in squares(&setup) {
        let color = Color::ALL[random.below(2) as usize];
        let piece = Piece::new(color, Kind::ALL[random.below(8) as usize]);
        let piece = piece
            .promoted()
            .filter(|_| random.below(2) == 0)
            .unwrap_or(piece);
        setup.set(square, (random.below(10) < density).then_some(piece));
        let count = random.below(30).saturating_sub(random.below(60));
        setup.set_hand(color, piece.kind(), count as u8);
    }
    setup.set_turn(Color::ALL[random.below(2) as usize]);
    setup
}

/// Games from the even start, from handicaps and from the middle of other games.
fn games(count: u64) -> impl Iterator<Item = Record> {
    (0..count).map(|seed| {
        let (random, even) = (&mut Stream::new(seed, 0, 0), Setup::start::<Shogi>());
        let start = match seed % 3 {
            0 => even,
            1 => Handicap::ALL[seed as usize / 3 % Handicap::ALL.len()].setup(),
            _ => random_game::<Shogi>(even, 200 + seed as usize, random).position(),
        };
        random_game::<Shogi>(start, 250, random)
    })
}

fn assert_same_game(text: &str, game: &Record, format: Format) {
    let record = read(text);
    assert_eq!(
        (record.start(), record.moves()),
        (game.start(), game.moves()),
        "{text}"
    );
    assert!(
        record.format() == format || game.moves().is_empty(),
        "{text}"
    );
}

#[test]
fn any_placement_survives_every_form() {
    let random = &mut Stream::new(1, 0, 0);
    for index in 0..600 {
        let setup = [random_setup::<Shogi>, random_setup::<Minishogi>][index % 2](random);
        let (line, record) = (sfen::write(&setup), Record::from(setup.clone()));
        assert_eq!(sfen::parse(&line).as_ref(), Ok(&setup));
        let [board, turn, hands, _] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line} has four fields");
        };
        let escaped = line.replace('+', "%2B").replace('/', "%2F");
        let forms = [
            record.to_usi(),
            record.to_bod(),
            record.to_kif("a comment"),
            record.to_csa("a comment"),
            format!("{board}[{hands}] {}", if turn == "b" { "w" } else { "b" }),
            format!("https://lishogi.org/editor/{}", line.replace(' ', "_")),
            format!(
                "https://example.org/?sfen={}&x=1",
                escaped.replace(' ', "%20")
            ),
            format!("https://example.org/?sfen={}", line.replace(' ', "+")),
        ];
        for text in forms {
            assert_eq!(read(&text).position(), setup, "{text}");
        }
    }
}

#[test]
fn games_survive_usi_kif_ki2_and_csa() {
    let random = &mut Stream::new(2, 0, 0);
    let variants = VariantName::ALL[1..].iter().cycle().take(60);
    let small = variants
        .map(|&name| with_variant!(name, V => random_game::<V>(Setup::start::<V>(), 80, random)));
    for game in games(90).chain(small) {
        assert_same_game(&game.to_usi(), &game, Format::Usi);
        assert_same_game(&game.to_kif(""), &game, Format::Kif);
        assert_same_game(&game.to_ki2(""), &game, Format::Ki2);
        assert_same_game(&game.to_csa(""), &game, Format::Csa);
    }
}

#[test]
fn rsshogi_reads_our_games_and_we_read_its_ki2_and_jkf() {
    let mut ambiguous = 0;
    for game in games(90) {
        let moves: Vec<_> = game.moves().iter().map(Move::to_string).collect();
        let from_csa = peer::parse_csa_str(&game.to_csa("a comment")).unwrap();
        let from_kif = peer::parse_kif_str(&game.to_kif("a comment")).unwrap();
        for record in [&from_csa, &from_kif] {
            assert_eq!(&setup(record.init_position_sfen()), game.start());
            let theirs: Vec<_> = record
                .main_moves()
                .map(|entry| entry.mv().to_usi())
                .collect();
            assert_eq!(theirs, moves);
        }
        assert_same_game(&peer::export_kif(&from_csa).unwrap(), &game, Format::Kif);
        // rsshogi sometimes writes a bare 右 or 左 where two of three like pieces are on that side.
        let ki2 = peer::export_ki2(&from_csa).unwrap();
        match Record::parse::<Shogi>(&ki2).remove(0) {
            Err(error)
                if matches!(
                    error.mistake,
                    Mistake::IllegalMove {
                        why: Illegality::Ambiguous { .. },
                        ..
                    }
                ) =>
            {
                ambiguous += 1
            }
            _ => assert_same_game(&ki2, &game, Format::Ki2),
        }
        assert_same_game(&peer::export_csa(&from_csa).unwrap(), &game, Format::Csa);
        assert_same_game(&peer::export_jkf(&from_csa).unwrap(), &game, Format::Jkf);
    }
    assert!(ambiguous < 5, "{ambiguous}");
}

/// Records have rules of their own, for positions that lack a king.
fn assert_same_legal_moves<V: Variant>(setup: &Setup) {
    let (position, squares) = (Position::<V>::new(setup).unwrap(), squares(setup));
    for &to in &squares {
        let drops = Kind::ALL.map(|kind| Move::Drop { kind, to });
        let steps = (squares.iter())
            .flat_map(|&from| [false, true].map(|promote| Move::Board { from, to, promote }));
        for candidate in steps.chain(drops) {
            let accepted = Record::new(setup.clone(), vec![candidate]).is_ok();
            assert_eq!(
                accepted,
                position.is_legal(candidate),
                "{candidate} in {}",
                sfen::write(setup)
            );
        }
    }
}

#[test]
fn records_allow_exactly_the_legal_moves() {
    let pawn_drop_mate = setup("6G1k/9/8K/9/9/9/9/9/9 b P");
    let pawn_drop_check = setup("6G1k/9/7K1/9/9/9/9/9/9 b P");
    for setup in games(60)
        .map(|game| game.position())
        .chain([pawn_drop_mate, pawn_drop_check])
    {
        assert_same_legal_moves::<Shogi>(&setup);
    }
    let random = &mut Stream::new(3, 0, 0);
    for &name in VariantName::ALL[1..].iter().cycle().take(18) {
        with_variant!(name, V => {
            let game = random_game::<V>(Setup::start::<V>(), 60, random);
            game.positions().for_each(|setup| assert_same_legal_moves::<V>(&setup));
        });
    }
}

#[test]
fn a_damaged_record_gives_errors_that_point_into_it() {
    let random = &mut Stream::new(4, 0, 0);
    let (mut refused, mut tried) = (0, 0);
    for game in games(6) {
        let game = Record::new(
            game.start().clone(),
            game.moves().iter().take(30).copied().collect(),
        )
        .unwrap();
        let theirs = peer::parse_csa_str(&game.to_csa("")).unwrap();
        let (ki2, jkf) = (
            peer::export_ki2(&theirs).unwrap(),
            peer::export_jkf(&theirs).unwrap(),
        );
        for text in [
            game.to_usi(),
            game.to_kif(""),
            game.to_csa(""),
            game.to_bod(),
            ki2,
            jkf,
        ] {
            for _ in 0..100 {
                let mut chars: Vec<char> = text.chars().collect();
                let [a, b] = [(); 2].map(|()| random.below(chars.len() as u64) as usize);
                chars.swap(a, b);
                let damaged: String = chars.into_iter().collect();
                tried += 1;
                for error in Record::parse::<Shogi>(&damaged)
                    .into_iter()
                    .filter_map(Result::err)
                {
                    let line = damaged.lines().nth(error.line - 1).unwrap();
                    assert!(
                        error.column <= line.chars().count() + 1,
                        "{error} in {damaged}"
                    );
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > tried / 2, "{refused} of {tried}");
}
