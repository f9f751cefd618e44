//! Positions and moves as text.

use shogi_reach::solitaire::{
    Deals, Game, MAX_BOARD_BYTES, MAX_MOVES_BYTES, Move, MoveStyle, Position,
};
use shogi_reach::stats::Stream;

use crate::{board, example};

/// Figure 1 of each paper, as printed.
const CITADEL_FIGURE: &str = "0:HJ DQ — — —\t4:SK D2 D7 S8 SJ
1:HK S5 SQ — —\t5:C9 D3 S7 D9 —
2:CK D5 D8 CJ —\t6:DK D6 C7 D0 —
3:CQ C6 S6 DJ HQ\t7:S0 D4 C8 S9 C0";
const YUKON_FIGURE: &str = "tp: 0, 0, 0, 0, n=0
Stack: 52
0, 0, 1: ,SQ
1, 1, 6: C8, D9DKC4S2C6
2, 2, 7: D5C3, H8D4H3S5S8
3, 3, 8: CKHKHJ, H9C9D8SJD2
4, 4, 9: H2D7DQD3, S0S7HQC0D0
5, 5, 10: H5CQH7C7HA, CJDJSKH4SA
6, 6, 11: S4CAH6S9S3D6, DAC2S6C5H0";
const MOVE_FORMS: [&str; 8] = [
    "JC 2 0\n8D 2 5",
    "  1. JC from row 2 to row 0 (on QD)\r\n  2. 8D from row 2 to row 5 (on 9D)\r\n",
    "cj -> dq\r8d on 9d",
    "020 025",
    "025<=\n020",
    "# with the cards named\n020 JC 2 0\n025 8D 2 5",
    "1) J♣ to Q♦\n2) 2 5",
    "-=-=-=-\nMove 1 cards from stack 2 to stack 0\n====\nMove a card from stack 2 to stack 5",
];

#[test]
fn the_papers_figures_read_as_printed() {
    for (game, figure) in [(Game::Citadel, CITADEL_FIGURE), (Game::Yukon, YUKON_FIGURE)] {
        let expected = board(game, &format!("{game}-paper-fig1"));
        assert_eq!(Position::parse(game, figure), Ok(expected));
    }
}

#[test]
fn a_board_may_be_typed_in_many_ways() {
    let text = example("yukon-paper-fig2");
    for typed in [
        text.to_lowercase(),
        text.replace('T', "10"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "  \n\n"),
        text.replace(' ', "\t"),
        text.replace(' ', "\u{3000}").replace('K', "Ｋ"),
        text.replace(' ', ", "),
        text.replace('S', "♠"),
        text.replace("\nK", "\n: K"),
        text.replace("H-2 C-A D-2 S-A", "2H AC D2 SA\nFreecells:"),
        text.replace("Foundations: H-2 C-A D-2 S-A", "tp: 1, 2, 2, 1, n=6"),
        format!("\u{feff}# a title\n{text}"),
        format!("Yukon, after 58 moves\nFrom: the paper\n\n{text}"),
        format!("-=-=-=-\n\n{text}\n\n========"),
        text.replace('A', "1"),
    ] {
        assert_eq!(
            Position::parse(Game::Yukon, &typed).unwrap().to_string(),
            text
        );
    }
}

#[test]
fn a_faulty_board_is_refused_with_its_cause() {
    let text = example("yukon-paper-fig1");
    for (from, to, cause) in [
        (" 6C", "", "6C is missing"),
        (
            "6C",
            "8S",
            "8S appears twice, on line 3 and on line 4; 6C is missing",
        ),
        (
            "S-0",
            "S-A",
            "AS appears twice, on its foundation and on line 7",
        ),
        ("6C", "6X", "line 3: \"6X\" is not a card"),
        ("QS\n", "", "yukon has 7 rows, but the text has 6"),
        ("QS\n", "<QS>\n", "line 2: the top card"),
        (
            "KD",
            "<KD>",
            "line 3: KD is face down, but lies on a face-up card",
        ),
        ("<8C>", "<8C", "line 3: a `<` is not closed"),
        ("S-0", "S-14", "line 1: \"S-14\" is not a foundation"),
        ("S-0", "H-0", "two foundations of suit H"),
        ("QS\n", "3: QS\n", "number all rows or none"),
        ("QS\n", "0, 0, 2: ,SQ\n", "announces 2 cards"),
        (
            "QS\n",
            "Foundations:\nQS\n",
            "line 2: a second line of foundations",
        ),
    ] {
        let error = Position::parse(Game::Yukon, &text.replacen(from, to, 1)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let refusal = |game, text: &str| Position::parse(game, text).unwrap_err().to_string();
    assert!(refusal(Game::Citadel, &(text + ":")).contains("only yukon has face-down"));
    assert!(refusal(Game::StreetsAndAlleys, CITADEL_FIGURE).contains("Foundations:"));
    assert!(refusal(Game::Yukon, &" ".repeat(MAX_BOARD_BYTES + 1)).contains("limit"));
}

#[test]
fn moves_may_be_written_in_many_ways() {
    let start = board(Game::Citadel, "citadel-paper-fig1");
    for text in MOVE_FORMS {
        let replay = start.replay(text).unwrap();
        let moves: Vec<_> = replay.moves.iter().map(Move::to_string).collect();
        assert_eq!(moves, ["JC 2 0", "8D 2 5"], "{text}");
    }
    for text in [
        "hello",
        "JC",
        "JC 2 0 8D 2 5",
        "020 JC 2 5",
        "-24",
        "020<=JC 2 0",
    ] {
        let error = start.replay(&format!("# note\n{text}")).unwrap_err();
        assert_eq!(error.line, Some(2), "{text}");
    }
    let error = start.replay(&" ".repeat(MAX_MOVES_BYTES + 1)).unwrap_err();
    assert!(error.cause.contains("limit"));
}

#[test]
fn a_run_moves_only_as_far_as_the_empty_rows_allow() {
    let rows = "Foundations: H-7 C-K D-K S-J\nQH JH TH 9H 8H\nKH\nKS\nQS\n:\n:\n:\n:";
    let start = Position::parse(Game::StreetsAndAlleys, rows).unwrap();
    let run = "Move 5 cards from stack 0 to stack 1";
    let replay = start.replay(&format!("QS empty\nQS on KS\n{run}")).unwrap();
    assert_eq!(replay.position.rows().nth(1).unwrap().len(), 6);
    let crowded = "8H empty\n9H empty\nTH empty\nJH on QS\nJH empty\n\
                   Move 2 cards from stack 0 to stack 1";
    assert!(start.replay(crowded).unwrap().illegal.is_some());
}

#[test]
fn random_games_are_written_and_read_back() {
    let mut random = Stream::new(1, 0, 0);
    for (number, &game) in (0..300).zip(Game::ALL.iter().cycle()) {
        let start = Deals::new(game, 9).deal(number);
        let (mut position, mut moves) = (start.clone(), Vec::new());
        for _ in 0..random.below(80) {
            let legal = position.legal_moves();
            if let Some(&step) = legal.get(random.below(legal.len() as u64) as usize) {
                position.play(step).unwrap();
                moves.push(step);
            }
        }
        assert_eq!(
            Position::parse(game, &position.to_string()).unwrap(),
            position
        );
        let styles = [MoveStyle::Words, MoveStyle::Paper];
        let brief = moves.iter().map(|step| format!("{step}\n")).collect();
        let texts = styles.map(|style| start.write_moves(&moves, style).unwrap());
        for text in texts.into_iter().chain([brief]) {
            let replay = start.replay(&text).unwrap();
            assert_eq!(
                (&replay.moves, &replay.position),
                (&moves, &position),
                "{text}"
            );
        }
    }
}

/// Deletes, copies and replaces short stretches.
fn mutate(text: &str, random: &mut Stream) -> String {
    let alphabet: Vec<char> = "01279AKTSCHFON:,.<>=-()# \n\r\0é♠０\u{feff}"
        .chars()
        .collect();
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..=random.below(4) {
        let mut below = |bound: usize| random.below(bound as u64) as usize;
        let at = below(chars.len());
        let stretch = at..chars.len().min(at + [1, 2, 3, 30][below(4)]);
        let insert = match below(5) {
            0 => Vec::new(),
            1 => chars[stretch.clone()].repeat(2 + below(12)),
            2 => chars[below(chars.len())..]
                .iter()
                .copied()
                .take(below(20))
                .collect(),
            _ => (0..stretch.len().min(3))
                .map(|_| alphabet[below(alphabet.len())])
                .collect(),
        };
        chars.splice(stretch, insert);
    }
    chars.into_iter().collect()
}

/// Damaged text is refused, or gives a position that reads back and can be searched.
fn fuzz(rounds: u64) {
    let starts =
        [Game::Citadel, Game::Yukon].map(|game| board(game, &format!("{game}-paper-fig1")));
    let mut seeds = vec![(0, CITADEL_FIGURE.to_owned()), (1, YUKON_FIGURE.to_owned())];
    seeds.extend(MOVE_FORMS.map(|text| (0, text.to_owned())));
    for (which, start) in starts.iter().enumerate() {
        let worked = example(&format!("{}-paper-moves", start.game()));
        let moves = start.replay(&worked).unwrap().moves;
        let chain = start.write_moves(&moves, MoveStyle::Paper).unwrap();
        let end = example(&format!("{}-paper-fig2", start.game()));
        seeds.extend([start.to_string(), end, worked, chain].map(|text| (which, text)));
    }
    let (mut boards, mut replays) = (0, 0);
    for (round, (which, seed)) in (0..rounds).zip(seeds.iter().cycle()) {
        let (start, text) = (&starts[*which], mutate(seed, &mut Stream::new(2, 0, round)));
        if let Ok(position) = Position::parse(start.game(), &text) {
            assert_eq!(
                Position::parse(start.game(), &position.to_string()).unwrap(),
                position
            );
            shogi_reach::solitaire::Solver::new(50).solve(&position);
            boards += 1;
        }
        replays += u64::from(start.replay(&text).is_ok());
    }
    println!("{rounds} texts: {boards} boards and {replays} lists of moves were accepted");
    assert!(boards > 0 && replays > 0);
}

#[test]
fn damaged_text_causes_no_panic() {
    fuzz(20_000);
}

#[test]
#[ignore = "takes minutes"]
fn much_more_damaged_text_causes_no_panic() {
    fuzz(4_000_000);
}
