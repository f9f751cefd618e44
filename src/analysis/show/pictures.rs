//! An answer as pictures.

use crate::analysis::{Answer, Tree};
use crate::locale::{Lang, say};
use crate::notation::picture::{self, Frame};
use crate::notation::{Record, sfen};

impl Answer {
    /// An image of the position, with the pieces at fault or else the last move marked.
    pub fn svg(&self) -> Option<String> {
        let title = self.title.as_deref().unwrap_or_default();
        Some(picture::svg_in(
            &self.lang.picture_words(),
            &self.frame()?,
            title,
        ))
    }

    /// A page that steps through the proof game or the refutation.
    pub fn html(&self) -> Option<String> {
        let (title, mut summary) = (
            self.title.as_ref().or(self.sfen.as_ref())?,
            self.frame()?.caption,
        );
        summary.extend(
            self.game_comment()
                .map(|comment| self.lang.pick(". ", "。").to_owned() + &comment),
        );
        Some(picture::html_in(
            &self.lang.picture_words(),
            title,
            &summary,
            &self.frames(),
        ))
    }

    /// The steps of that page: those of the game, or the position and the tree below it.
    pub fn frames(&self) -> Vec<Frame> {
        if let Some(game) = self.game() {
            return game_frames(self.lang, game);
        }
        let mut frames = Vec::from_iter(self.frame());
        (self.refutation.iter())
            .for_each(|tree| retraction_frames(self.lang, tree, 1, &mut frames));
        frames
    }

    fn frame(&self) -> Option<Frame> {
        let (lang, mut frame) = (
            self.lang,
            Frame::new(self.setup.clone()?, self.verdict_line()),
        );
        frame.label = say!(lang, "the position", "問題の局面");
        let last = |game: &Record, ply: usize| {
            let (index, played) = (ply.checked_sub(1)?, *game.moves()[..ply].last()?);
            Some((
                played,
                lang.pick(
                    played.to_string(),
                    game.japanese_moves().nth(index)?.to_string(),
                ),
            ))
        };
        if let Some(tree) = &self.refutation {
            frame.faults = tree.squares.clone();
        } else if let Some((played, name)) =
            self.asked.as_ref().and_then(|(game, ply)| last(game, *ply))
        {
            frame.played = Some(played);
            frame.caption += &say!(lang, "; the last move was {name}", "。最終手は{name}");
        } else if let Some((played, name)) =
            self.game().and_then(|game| last(game, game.moves().len()))
        {
            frame.played = Some(played);
            frame.caption += &say!(
                lang,
                "; the last move can have been {name}",
                "。最終手の一例は{name}"
            );
        }
        Some(frame)
    }
}

pub(super) fn game_frames(lang: Lang, game: &Record) -> Vec<Frame> {
    let mut moves = game.moves().iter().zip(game.japanese_moves());
    let frame = |(ply, setup)| {
        let mut frame = Frame::new(setup, lang.pick("The start", "初形"));
        frame.label = say!(lang, "start", "初形");
        if ply > 0
            && let Some((&played, japanese)) = moves.next()
        {
            let side = !frame.setup.turn();
            frame.caption = say!(
                lang,
                "Move {ply}: {side} plays {played}",
                "{ply}手目 {japanese}"
            );
            frame.label = say!(lang, "{ply}. {played}", "{ply} {japanese}");
            frame.played = Some(played);
        }
        frame
    };
    game.positions().enumerate().map(frame).collect()
}

fn retraction_frames(lang: Lang, tree: &Tree, depth: usize, frames: &mut Vec<Frame>) {
    for branch in &tree.branches {
        let (last, reason) = (lang.last_move(&branch.last), &branch.before.reason);
        let setup = sfen::parse(&branch.sfen).expect("we wrote it");
        let mut frame = Frame::new(
            setup,
            say!(lang, "Before {last}: {reason}", "{last}の直前: {reason}"),
        );
        (frame.label, frame.depth) = (say!(lang, "before {last}", "{last}の直前"), depth);
        (frame.played, frame.faults) = (
            Some(branch.last.unmove.played),
            branch.before.squares.clone(),
        );
        frames.push(frame);
        retraction_frames(lang, &branch.before, depth + 1, frames);
    }
}
