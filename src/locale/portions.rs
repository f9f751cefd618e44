//! The parts of an estimate, as a table.

use super::Lang;
use super::terms::table;
use crate::estimate::{By, Class, Estimate, Portion};

impl Lang {
    pub(crate) fn class(self, class: Class) -> String {
        match class {
            Class::None => say!(self, "none", "王手なし"),
            Class::Check => say!(self, "check", "王手"),
            Class::Mate => say!(self, "mate", "詰み"),
            Class::Pieces(count) => count.to_string(),
        }
    }

    pub(crate) fn split_name(self, by: By) -> &'static str {
        match by {
            By::InHand => self.pick("pieces in hand", "持駒の枚数"),
            By::Promoted => self.pick("promoted pieces", "成駒の枚数"),
            By::Check => self.pick("check", "王手の有無"),
        }
    }

    pub(crate) fn split_title(self, estimate: &Estimate) -> String {
        let variant = (estimate.variant.parse()).map_or("", |variant| self.variant(variant));
        let by = estimate.split.map_or("", |by| self.split_name(by));
        say!(
            self,
            "Reachable {variant} positions, by {by}",
            "{variant}の実現可能局面数（{by}別）"
        )
    }

    /// Empty if it is not split.
    pub(super) fn portions(self, estimate: &Estimate) -> String {
        let Some(by) = estimate.split else {
            return String::new();
        };
        let level = estimate.confidence.percent();
        let headings = vec![
            self.split_name(by).to_owned(),
            say!(self, "positions", "局面数"),
            say!(self, "share", "割合"),
            say!(self, "{level}% interval", "{level}%信頼区間"),
        ];
        let sum: f64 = estimate.by.iter().map(|part| part.estimate).sum();
        let error = estimate
            .by
            .iter()
            .map(|part| part.std_error * part.std_error)
            .sum::<f64>()
            .sqrt();
        let row = |part: &Portion| {
            let (count, low, high) = (part.estimate, part.interval.low, part.interval.high);
            let share = match 100.0 * count / sum {
                share @ 0.001.. => format!("{share:.3}%"),
                share if share > 0.0 => format!("{share:.1e}%"),
                _ => "0%".to_owned(),
            };
            let interval = say!(self, "{low:.4e} to {high:.4e}", "{low:.4e} 〜 {high:.4e}");
            vec![
                self.class(part.value),
                format!("{count:.4e}"),
                share,
                interval,
            ]
        };
        let (title, table) = (
            self.split_title(estimate),
            table(
                [headings]
                    .into_iter()
                    .chain(estimate.by.iter().map(row))
                    .collect(),
            ),
        );
        let mut text = say!(
            self,
            "\n{title}\n\n{table}\nThe parts come from samples of their own, and add up to {sum:.4e}, with a standard error of {error:.1e}.\n",
            "\n{title}\n\n{table}\n内訳は別の標本から求めたもので、合計は {sum:.4e}、その標準誤差は {error:.1e} です。\n"
        );
        if let Some(mates) = estimate.by.iter().find(|part| part.value == Class::Mate) {
            let count = mates.estimate;
            text += &say!(
                self,
                "About {count:.2e} reachable positions are checkmates, with sente mated.\n",
                "先手玉が詰んでいる実現可能局面は、約 {count:.2e} 通りです。\n"
            );
        }
        let unknown = estimate
            .by
            .iter()
            .fold(0u64, |sum, part| sum.saturating_add(part.unknown));
        if unknown > 0 {
            text += &say!(
                self,
                "{unknown} of their searches ran out of budget, and count against the intervals.\n",
                "{unknown} 回の探索が打ち切られました。その分だけ信頼区間を広げてあります。\n"
            );
        }
        text
    }
}
