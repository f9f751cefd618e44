//! An answer as text.

use std::fmt;

use super::board::diagram;
use crate::analysis::answer::in_file;
use crate::analysis::{Answer, Completions, GameFormat, Status, Tree};
use crate::locale::{Lang, say};
use crate::notation::Record;
use crate::shogi::Color;

impl Answer {
    /// The verdict, the position and the reason, parted by tabs.
    pub fn brief(&self) -> String {
        let reason = self
            .invalid()
            .map_or(self.reason.clone(), |invalid| invalid.to_string());
        format!(
            "{}\t{}\t{reason}\n",
            self.verdict,
            self.sfen.as_deref().unwrap_or_default()
        )
    }

    /// The proof game in UTF-8, with a comment on its length.
    pub fn game_text(&self, format: GameFormat) -> Option<String> {
        Some(format.write(self.game()?, &self.game_comment()?))
    }

    /// The same as the contents of a file; see [`GameFormat::file`].
    pub fn game_file(&self, format: GameFormat, extension: &str) -> Option<Vec<u8>> {
        Some(format.file(self.game()?, &self.game_comment()?, extension))
    }

    pub(super) fn game_comment(&self) -> Option<String> {
        let summary = self.game_summary()?;
        Some(say!(
            self.lang,
            "Proof game of {summary}.",
            "初形からの手順（{summary}）"
        ))
    }

    /// The length of the game, and what is proven about it.
    pub fn game_summary(&self) -> Option<String> {
        let length = plies(self.lang, self.proof.as_ref()?.len());
        let least = self.least_plies?;
        Some(match self.shortest? {
            true => say!(self.lang, "{length}; no game is shorter", "{length}、最短"),
            false => say!(
                self.lang,
                "{length}; not claimed to be the shortest, but none is under {least}",
                "{length}、最短とは限らないが{least}手は必要"
            ),
        })
    }

    /// The verdict and the reason.
    pub(super) fn verdict_line(&self) -> String {
        format!("{}: {}", self.verdict.name(self.lang), self.reason)
    }

    /// The position, and how it was got from the input.
    pub(super) fn heading(&self) -> String {
        let (lang, line, sfen) = (
            self.lang,
            self.line,
            self.sfen.as_deref().unwrap_or_default(),
        );
        let mut text = in_file(
            self.file.as_deref(),
            &say!(lang, "line {line}: {sfen}\n", "{line}行目: {sfen}\n"),
        );
        text.extend(
            self.title
                .iter()
                .map(|title| say!(lang, "title: {title}\n", "題名: {title}\n")),
        );
        text.extend(
            self.used
                .iter()
                .map(|used| say!(lang, "used: {used}\n", "対象: {used}\n")),
        );
        text.extend(
            self.foul
                .iter()
                .map(|foul| say!(lang, "foul: {foul}\n", "反則: {foul}\n")),
        );
        text
    }

    pub(super) fn hint_line(&self) -> String {
        (self
            .hint
            .iter()
            .map(|hint| say!(self.lang, "hint: {hint}\n", "ヒント: {hint}\n")))
        .collect()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lang = self.lang;
        let Some(setup) = &self.setup else {
            let reason = in_file(self.file.as_deref(), &self.reason);
            return write!(
                f,
                "{}: {reason}\n{}",
                self.verdict.name(lang),
                self.hint_line()
            );
        };
        let marked = self
            .refutation
            .as_ref()
            .map_or(&[][..], |tree| &tree.squares);
        writeln!(
            f,
            "{}{}{}",
            self.heading(),
            diagram(lang, setup, marked),
            self.verdict_line()
        )?;
        if let Some(exists) = self.has_predecessor {
            let answer = lang.pick(["no", "yes"], ["なし", "あり"])[usize::from(exists)];
            f.write_str(&say!(
                lang,
                "legal predecessor: {answer}\n",
                "合法な最終手: {answer}\n"
            ))?;
        }
        if let Some(sides) = self
            .sides
            .as_ref()
            .filter(|sides| sides.sente.verdict.min(sides.gote.verdict) != Status::Incomplete)
        {
            for (color, found) in Color::ALL.into_iter().zip([&sides.sente, &sides.gote]) {
                let (side, verdict, reason) =
                    (lang.side(color), found.verdict.name(lang), &found.reason);
                f.write_str(&say!(
                    lang,
                    "if {side} is to move, {verdict}: {reason}\n",
                    "{side}番なら{verdict}: {reason}\n"
                ))?;
            }
        }
        (self.completion.iter())
            .try_for_each(|completion| f.write_str(&completions(lang, completion)))?;
        f.write_str(&self.hint_line())?;
        if let (Some(game), Some(summary)) = (self.game(), self.game_summary()) {
            let moves = moves(lang, game);
            f.write_str(&say!(
                lang,
                "proof game ({summary}):\n{moves}\n",
                "初形からの手順（{summary}）:\n{moves}\n"
            ))?;
        }
        if let Some(tree) = self
            .refutation
            .as_ref()
            .filter(|tree| !tree.branches.is_empty())
        {
            f.write_str(lang.pick(
                "last moves, and what is wrong before each:\n",
                "最終手の候補と、その直前の局面が成り立たない理由:\n",
            ))?;
            branches(f, lang, tree, 1)?;
        }
        Ok(())
    }
}

pub(super) fn plies(lang: Lang, count: usize) -> String {
    let word = if count == 1 { "ply" } else { "plies" };
    say!(lang, "{count} {word}", "{count}手")
}

/// A game on one line in USI, or in rows of Japanese moves.
pub(super) fn moves(lang: Lang, game: &Record) -> String {
    match lang {
        Lang::En => game.to_usi(),
        Lang::Ja => {
            let moves: Vec<_> = game
                .japanese_moves()
                .map(|played| played.to_string())
                .collect();
            moves
                .chunks(8)
                .map(|row| row.join(" "))
                .collect::<Vec<_>>()
                .join("\n")
        }
    }
}

fn completions(lang: Lang, completions: &Completions) -> String {
    let Completions {
        tried,
        reachable,
        unknown,
        sente_king,
        gote_king,
        ..
    } = completions;
    let mut text = say!(
        lang,
        "completions: {reachable} of {tried} legal ones are reachable",
        "補完: 合法な{tried}通りのうち{reachable}通りが実現可能"
    );
    text.extend(
        (*unknown > 0).then(|| say!(lang, ", and {unknown} unknown", "、{unknown}通りが不明")),
    );
    for (color, squares) in Color::ALL
        .into_iter()
        .zip([sente_king, gote_king])
        .filter(|(_, squares)| !squares.is_empty())
    {
        let (side, squares) = (lang.side(color), lang.squares(squares));
        text += &say!(
            lang,
            "\n{side}'s king can stand on: {squares}",
            "\n{side}玉を置ける位置: {squares}"
        );
    }
    text + "\n"
}

fn branches(f: &mut fmt::Formatter<'_>, lang: Lang, tree: &Tree, depth: usize) -> fmt::Result {
    for branch in &tree.branches {
        let Tree {
            reason, omitted, ..
        } = &branch.before;
        let omitted = (*omitted > 0)
            .then(|| say!(lang, " ({omitted} not listed)", "（{omitted}通りは省略）"));
        writeln!(
            f,
            "{}{}: {reason}{}",
            "  ".repeat(depth),
            lang.last_move(&branch.last),
            omitted.unwrap_or_default()
        )?;
        branches(f, lang, &branch.before, depth + 1)?;
    }
    Ok(())
}
