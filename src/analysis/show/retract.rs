//! Last moves as text.

use std::fmt;

use super::board::diagram;
use super::text::plies;
use crate::analysis::answer::in_file;
use crate::analysis::{Count, Forced, Predecessor, Predecessors, Retraction, Status};
use crate::locale::{pad, say};
use crate::shogi::Color;

impl Retraction {
    /// The position, its diagram and its verdict.
    pub fn heading(&self) -> String {
        let answer = &self.answer;
        let board = answer.setup().map(|setup| diagram(answer.lang, setup, &[]));
        format!(
            "{}{}{}\n{}",
            answer.heading(),
            board.unwrap_or_default(),
            answer.verdict_line(),
            answer.hint_line()
        )
    }

    /// The place and the verdict alone.
    pub fn remark(&self) -> String {
        let (answer, line) = (&self.answer, self.answer.line);
        let place = in_file(
            answer.file.as_deref(),
            &say!(answer.lang, "line {line}", "{line}行目"),
        );
        format!("{place}: {}\n{}", answer.verdict_line(), answer.hint_line())
            .trim_end()
            .to_owned()
    }
}

impl Predecessors<'_> {
    /// How many last moves have been yielded, and how many of them from a reachable position.
    pub fn summary(&self) -> String {
        let (all, reachable) = (self.last_moves, self.reachable);
        say!(
            self.lang,
            "legal last moves: {all}; from a reachable position: {reachable}",
            "合法な最終手は{all}通り、うち直前の局面が実現可能なものは{reachable}通り"
        )
    }
}

impl fmt::Display for Predecessor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lang, indent) = (self.lang, "  ".repeat(self.depth));
        let last = pad(&(indent.clone() + &lang.last_move(&self.last)), 34);
        write!(
            f,
            "{last} {} {}",
            pad(&self.verdict.name(lang), 11),
            self.sfen
        )?;
        for (color, squares) in Color::ALL
            .into_iter()
            .zip([&self.sente_king, &self.gote_king])
        {
            if let Some(squares @ [_, ..]) = squares.as_deref() {
                let (side, squares) = (lang.side(color), lang.squares(squares));
                f.write_str(&say!(
                    lang,
                    "\n{indent}  with {side}'s king on: {squares}",
                    "\n{indent}  {side}玉の位置: {squares}"
                ))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { depth, count, .. } = self;
        f.write_str(&say!(
            self.lang,
            "depth {depth}: {count}",
            "{depth}手逆算: {count}通り"
        ))
    }
}

impl fmt::Display for Forced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps
            .iter()
            .try_for_each(|step| writeln!(f, "{step}"))?;
        let (lang, choices, length) = (self.lang, self.choices, plies(self.lang, self.forced));
        if self.verdict != Status::Reachable {
            return f.write_str(lang.pick("no history is known", "たどれる手順はありません"));
        }
        let why = match choices {
            _ if self.from_start => say!(lang, "the game can have begun there", "そこは初形"),
            _ if !self.complete => say!(
                lang,
                "before that, a verdict is unknown",
                "その前は判定できない候補がある"
            ),
            0 => say!(
                lang,
                "before that, no move keeps up the checks",
                "その前は王手が続かない"
            ),
            1 => say!(
                lang,
                "before that, the checks repeat",
                "その前は連続王手の繰り返し"
            ),
            _ => say!(
                lang,
                "before that, {choices} moves are possible",
                "その前は{choices}通りに分かれる"
            ),
        };
        f.write_str(&say!(
            lang,
            "the history is determined for {length}; {why}",
            "逆算は{length}まで一意。{why}"
        ))
    }
}
