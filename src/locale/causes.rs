//! Faults and the reasons for verdicts, as a shogi magazine would put them.

use super::terms::{kind, list, piece, placed, side, squares};
use super::{Lang, Voice};
use crate::notation::japanese::square;
use crate::retro::{Cause, Obstacle};
use crate::shogi::{Color, Fault, Square};

impl Voice {
    /// A static fault, in a sentence.
    pub fn fault(self, fault: &Fault) -> String {
        match self.lang {
            Lang::En => fault.to_string(),
            Lang::Ja => japanese_fault(fault),
        }
    }

    /// The reason for a verdict, in a sentence.
    pub fn cause(self, cause: &Cause) -> String {
        let text = match (cause, self.lang) {
            (Cause::Invalid(mistake), _) => self.mistake(mistake),
            (_, Lang::En) => cause.to_string(),
            (_, Lang::Ja) => japanese(cause),
        };
        let innermost = match cause {
            Cause::Completed { then, .. } => then,
            _ => cause,
        };
        match innermost {
            Cause::OutOfBudget { .. } => text + &self.raise_budget(),
            _ => text,
        }
    }
}

pub(super) fn japanese_fault(fault: &Fault) -> String {
    match fault {
        Fault::BoardSize {
            found: (a, b),
            expected: (c, d),
        } => format!("盤が{c}×{d}ではなく{a}×{b}"),
        Fault::PieceCount {
            kind: what,
            found,
            expected,
            squares: at,
        } => {
            let held = found.saturating_sub(at.len() as u32);
            let places = (found > expected && !at.is_empty())
                .then(|| format!("（盤上は{}、持駒に{held}枚）", squares(at)));
            format!(
                "{expected}枚のはずの{}が{found}枚{}",
                kind(*what),
                places.unwrap_or_default()
            )
        }
        Fault::KingCount(color, at) => match at.len() {
            0 => format!("{}玉がない", side(*color)),
            count => format!("{}玉が{}の{count}枚ある", side(*color), squares(at)),
        },
        Fault::KingInHand(color) => format!("{}の持駒に玉がある", side(*color)),
        &Fault::DeadPiece(at, what) => format!(
            "{}の{}は行き所のない駒",
            side(what.color()),
            placed(&[(at, what)])
        ),
        Fault::DoubledPawns(color, at) => format!("{}の{}の歩が二歩", side(*color), squares(at)),
        &Fault::AdjacentKings(sente, gote) => {
            format!("{}の玉が隣り合っている", squares(&[sente, gote]))
        }
        Fault::OpponentInCheck {
            color,
            king,
            checkers,
        } => format!(
            "{}番なのに、{}の{}玉に{}の王手がかかっている（王手放置）",
            side(!*color),
            side(*color),
            square(*king),
            placed(checkers)
        ),
    }
}

fn japanese(cause: &Cause) -> String {
    let king = |&(color, at): &(Color, Square)| format!("{}玉を{}に", side(color), square(at));
    let sentences = |faults: &[Fault]| faults.iter().map(japanese_fault).collect::<Vec<_>>();
    match cause {
        Cause::LegalPlay { handicap } => {
            let start = handicap.map(|handicap| format!("{}の", handicap.japanese()));
            format!(
                "{}初形から合法手だけで到達できる",
                start.unwrap_or_default()
            )
        }
        Cause::OutOfBudget { nodes } => format!("{nodes}局面で探索を打ち切りました"),
        Cause::Cancelled { nodes } => format!("{nodes}局面で探索を中止しました"),
        Cause::StaticFault { faults } => sentences(faults).join("。"),
        Cause::NoKingSquare { faults } => {
            let faults: String = sentences(faults)
                .into_iter()
                .map(|fault| fault + "。")
                .collect();
            format!("{faults}省略された玉をどこに置いても合法な局面にならない")
        }
        Cause::Omissions { faults } => {
            let kings = faults
                .iter()
                .filter(|fault| fault.spare().is_none())
                .map(japanese_fault);
            let spares = faults.iter().filter_map(Fault::spare);
            let spares = list(spares.map(|(what, count)| format!("{}{count}枚", kind(what))));
            let spares = (!spares.is_empty()).then(|| format!("{spares}が図にない"));
            kings.chain(spares).collect::<Vec<_>>().join("。")
        }
        Cause::Completed {
            kings,
            spares,
            then,
        } => {
            let spares = spares.map(|color| format!("残り駒を{}の駒台に", side(color)));
            let supplied: Vec<_> = kings.iter().map(king).chain(spares).collect();
            format!("{}置くと、{}", supplied.join("、"), japanese(then))
        }
        Cause::NoCompletion { kings, example } => {
            let kings: Vec<_> = kings.iter().map(king).collect();
            let instance = if kings.is_empty() {
                String::new()
            } else {
                kings.join("、") + "置くと"
            };
            format!(
                "どう補っても実現できない。たとえば{instance}、{}",
                japanese(example)
            )
        }
        Cause::DoubleCheck { checkers } => {
            format!("{}の両王手は、どんな一手でもかけられない", placed(checkers))
        }
        Cause::TooManyChecks { checkers } => format!(
            "{}の{}枚が同時に王手をかけている。一手でかかるのは両王手まで",
            placed(checkers),
            checkers.len()
        ),
        Cause::PawnDropMate { color, square: at } => format!(
            "最終手は{}{}歩打しかなく、打ち歩詰め",
            ["▲", "△"][*color as usize],
            square(*at)
        ),
        Cause::ImpossibleCheck {
            square: at,
            piece: what,
            obstacles,
        } => {
            let obstacles: Vec<_> = obstacles.iter().map(obstacle).collect();
            format!(
                "{}{}の王手をかけた最終手がない。{}",
                square(*at),
                piece(*what),
                obstacles.join("。")
            )
        }
        Cause::NoLastMove {
            color,
            king,
            others,
        } => {
            let others = match others[..] {
                [] => format!("盤上に{}の駒はほかにない", side(*color)),
                _ => format!("{}も直前に動いたり打たれたりしたはずがない", placed(others)),
            };
            format!(
                "{}に最終手がない。{}玉には戻る場所がなく、{others}",
                side(*color),
                square(*king)
            )
        }
        Cause::OnlyLastMove { last, before } => {
            let before = before.as_ref().map_or("実現不可能".to_owned(), |before| {
                format!("、{}", japanese(before))
            });
            format!(
                "最終手は{}しかないが、その直前の局面は{before}",
                Lang::Ja.last_move(last)
            )
        }
        Cause::EveryLastMove { count } => {
            format!("最終手の候補は{count}通りあるが、どれも直前の局面が実現不可能")
        }
        Cause::Repeated => "既出の局面と同一".to_owned(),
        Cause::Invalid(mistake) => Voice::from(Lang::Ja).mistake(mistake),
    }
}

fn obstacle(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::Promoted => "成駒なので打った駒ではない".to_owned(),
        Obstacle::Screens { behind } => format!(
            "打った駒なら、その前に{}の王手がかかっている",
            placed(behind)
        ),
        Obstacle::NoOrigin => "戻れる空き枡がない".to_owned(),
        Obstacle::AlreadyChecking { from } => {
            format!("{}に戻しても、すでに王手がかかっている", squares(from))
        }
        Obstacle::DoubledPawn { from } => format!("{}に戻すと二歩", squares(from)),
        Obstacle::NoCapture { from, behind } => format!(
            "{}から来たなら{}の利きを遮る駒を取ったはずだが、該当する駒がない",
            squares(from),
            placed(behind)
        ),
        Obstacle::NotUncovered => "開き王手でもない".to_owned(),
    }
}
