//! Any bytes are refused, or give a position that reads back and can be searched. What follows a
//! `%` is then refused, or gives moves that can be written and read back.
#![no_main]

use libfuzzer_sys::fuzz_target;
use shogi_reach::notation::decode;
use shogi_reach::solitaire::{Game, MoveStyle, Position, ReadError, Solver, Verdict};

fn stays_text(error: &ReadError) {
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
}

fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    let (board, moves) = text.split_once('%').unwrap_or((&text, ""));
    for &game in Game::ALL {
        let Ok(start) = Position::parse(game, board).inspect_err(stays_text) else {
            continue;
        };
        assert_eq!(Position::parse(game, &start.to_string()), Ok(start.clone()));
        let verdicts = [Solver::new(30), Solver::new(30).verdicts_only()]
            .map(|solver| solver.solve(&start).verdict);
        assert!(!(verdicts.contains(&Verdict::Won) && verdicts.contains(&Verdict::Lost)));

        let Ok(replay) = start.replay(moves).inspect_err(stays_text) else {
            continue;
        };
        assert!(!(replay.position.is_won() && verdicts.contains(&Verdict::Lost)));
        for style in [MoveStyle::Words, MoveStyle::Paper] {
            let written = start.write_moves(&replay.moves, style).unwrap();
            let again = start.replay(&written).unwrap();
            assert_eq!(again.moves, replay.moves, "{written}");
            assert_eq!(again.position, replay.position, "{written}");
        }
    }
});
