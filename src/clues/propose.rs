//! Single clues that leave only the intended game of a cooked problem.

use super::tokens::{Token, VOCABULARY};
use super::{Amount, Attribute, Automaton, Clue, Link, Rule, Test, parse};
use crate::shogi::Move;

/// With more games than this, one simple clue is hardly ever enough.
pub(crate) const MOST_RIVALS: usize = 100_000;
const MOST_PROPOSALS: usize = 10;

/// A test as it is typed in English and in Japanese.
type Phrase = [String; 2];

/// The tests of one word, in sets of which a move has at most one or a few.
fn words() -> [Vec<Phrase>; 4] {
    let spelled = |is_wanted: fn(&Token) -> bool| {
        let words = VOCABULARY.iter().filter(|(token, _)| is_wanted(token));
        let japanese =
            |spellings: &[&'static str]| spellings.iter().copied().find(|word| !word.is_ascii());
        Vec::from_iter(words.map(|(_, spellings)| {
            [spellings[0], japanese(spellings).unwrap_or_default()].map(String::from)
        }))
    };
    let lines = (1..=9).flat_map(|n| {
        [
            [format!("file={n}"), format!("{n}筋")],
            [format!("rank={n}"), format!("{n}段目")],
        ]
    });
    let mut deeds = spelled(|token| matches!(token, Token::Flag(_)));
    deeds.push(["\"同\"".into(), "同".into()]);
    [
        spelled(|token| matches!(token, Token::Side(_))),
        spelled(|token| matches!(token, Token::Kind(_))),
        lines.collect(),
        deeds,
    ]
}

/// The simplest clues, in both languages, that `game` meets and none of its `rivals` does.
pub(crate) fn propose(game: &[Move], rivals: &[Vec<Move>]) -> Vec<(Phrase, Clue)> {
    let (plies, sets) = (game.len() as u8, words());
    let singles = sets.iter().flatten().map(|word| vec![word]);
    let pairs = (1..sets.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    let pairs = pairs.flat_map(|(a, b)| {
        let seconds = &sets[b];
        sets[a]
            .iter()
            .flat_map(move |first| seconds.iter().map(move |second| vec![first, second]))
    });
    let (mut proposals, mut enough) = (Vec::new(), Vec::new());
    for words in singles.chain(pairs) {
        let [en, ja] =
            [0, 1].map(|lang| Vec::from_iter(words.iter().map(|word| &*word[lang])).join(" "));
        let Ok(Some((
            _,
            Clue {
                rule: Rule::Count { mut steps, .. },
                ..
            },
        ))) = parse(&format!("mate {plies}; no {en}")).map(|mut clues| clues.list.pop())
        else {
            unreachable!("the words are those of the language");
        };
        let (_, test) = steps.remove(0);
        let count = |amount| Rule::Count {
            amount,
            steps: vec![(Link::Later, test.clone())],
        };
        let at = |ply| Rule::Run {
            nth: Some(1),
            of: Test::is(Attribute::Ply, ply),
            run: vec![test.clone()],
        };
        // Each has a number for its form. An exact count is of no use where `some` will do.
        let forms = [
            (
                0,
                count(Amount::NO),
                [format!("no {en}"), format!("{ja}なし")],
            ),
            (
                1,
                count(Amount::SOME),
                [format!("some {en}"), format!("{ja}あり")],
            ),
        ]
        .into_iter()
        .chain((1..=plies).map(|n| {
            (
                1,
                count(Amount::exactly(n)),
                [format!("{n} {en}"), format!("{ja}は{n}回")],
            )
        }))
        .chain((1..=plies).map(|n| {
            (
                1 + n,
                at(n),
                [format!("#{n}: {en}"), format!("{n}手目は{ja}")],
            )
        }));
        for (form, rule, phrase) in forms {
            if words
                .iter()
                .any(|&word| enough.contains(&(form, vec![word])))
                || enough.contains(&(form, words.clone()))
            {
                continue;
            }
            let clue = Clue {
                rule,
                references: Vec::new(),
            };
            let automaton = Automaton::new(plies, [&clue]);
            if automaton.fits(game) && !rivals.iter().any(|rival| automaton.fits(rival)) {
                enough.push((form, words.clone()));
                proposals.push((phrase, clue));
            }
        }
        if words.len() > 1 && proposals.len() >= MOST_PROPOSALS {
            break;
        }
    }
    proposals.truncate(MOST_PROPOSALS);
    proposals
}
