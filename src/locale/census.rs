//! A census as a table, and why there is none.

use super::terms::{grouped, table};
use super::{Setting, Voice, plain_text};
use crate::analysis::{Census, CensusRow};
use crate::census::{CensusError, LEAST_MEMORY, METHOD};
use crate::games::MAX_PLIES;
use crate::notation::sfen;

display_in_english! {
    CensusError => census_error,
}

impl Voice {
    /// The figures for each ply, under a title.
    pub fn census(self, census: &Census) -> String {
        let (lang, start) = (self.lang, plain_text(&census.start));
        let variant = lang.variant(census.variant);
        let title = match start == sfen::write(census.variant.rules().start()) {
            true => say!(
                lang,
                "A census of {variant}, from the start",
                "{variant}の初形からの手数別の数"
            ),
            false => say!(
                lang,
                "A census of {variant}, from {start}",
                "{variant}の {start} からの手数別の数"
            ),
        };
        let headings = lang.pick(
            [
                "ply",
                "games",
                "positions",
                "new positions",
                "mates",
                "mate positions",
            ],
            [
                "手数",
                "手順",
                "局面",
                "初出の局面",
                "詰みの手順",
                "詰みの局面",
            ],
        );
        let cells = |row: &CensusRow| {
            [
                Some(row.ply.into()),
                row.games,
                row.positions.map(u128::from),
                row.new_positions.map(u128::from),
                Some(row.mates),
                Some(row.mate_positions.into()),
            ]
        };
        let shown = census.rows.first().map_or([None; 6], cells);
        let headings = (headings.into_iter().zip(shown))
            .filter_map(|(heading, cell)| cell.map(|_| heading.to_owned()));
        let row = |row| {
            let cells = cells(row).into_iter().zip(shown);
            Vec::from_iter(
                cells
                    .filter_map(|(cell, shown)| shown.map(|_| cell.map_or(String::new(), grouped))),
            )
        };
        let rows = census.rows.iter().map(row);
        let note = lang.pick(
            "The counts ignore the rules on repetition.",
            "千日手の規定は考えずに数えています。",
        );
        format!(
            "{title}\n\n{}\n{note}\n",
            table([headings.collect()].into_iter().chain(rows).collect())
        )
    }

    pub(crate) fn census_error(self, error: &CensusError) -> String {
        let lang = self.lang;
        match error {
            CensusError::Cancelled => lang.cancelled(),
            CensusError::OutOfMemory => {
                let [memory, threads] =
                    [Setting::Memory, Setting::Threads].map(|setting| self.setting(setting));
                say!(
                    lang,
                    "this needs more memory, and a census at least {LEAST_MEMORY} MiB; raise {memory}, or lower {threads}",
                    "メモリが足りません（census には最低でも {LEAST_MEMORY} MiB 必要です）。{memory}を増やすか、{threads}を減らしてください"
                )
            }
            CensusError::TooManyGames => say!(
                lang,
                "that ply has too many games: up to about 1.8e19 can be counted; ask for fewer plies",
                "その手数では手順が多すぎます。数えられるのは約 1.8e19 通りまでです。手数を減らしてください"
            ),
            CensusError::TooManyPlies => say!(
                lang,
                "a census has at most {MAX_PLIES} plies",
                "手数は {MAX_PLIES} までです"
            ),
            CensusError::Method(method) => say!(
                lang,
                "the census is of method {method}, and this release knows method {METHOD}",
                "方式 {method} で数えた結果です。この版が扱うのは方式 {METHOD} です"
            ),
            CensusError::Incomplete => say!(
                lang,
                "the record does not hold one count for each ply",
                "結果が手数ごとに一つずつそろっていません"
            ),
        }
    }
}
