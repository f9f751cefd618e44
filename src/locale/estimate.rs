//! An estimate, as text.

use super::{Lang, Voice, pad};
use crate::estimate::{Estimate, Published};

impl Voice {
    /// The estimate with its interval, and where the placements go.
    pub fn estimate(self, estimate: &Estimate) -> String {
        let Estimate {
            estimate: count,
            std_error,
            interval,
            shares,
            method,
            seed,
            samples,
            searched,
            dead_ends,
            unknown,
            up_to_mirror,
            ..
        } = estimate;
        let (lang, relative, low, high) =
            (self.lang, std_error / count, interval.low, interval.high);
        // Digits down to the second of the standard error.
        let digits =
            (count.log10().floor() - std_error.log10().floor() + 1.0).clamp(1.0, 12.0) as usize;
        let level = estimate.confidence.percent();
        let variant = estimate
            .variant
            .parse()
            .map_or(&*estimate.variant, |variant| lang.variant(variant));
        let mut rows = vec![
            ("L".to_owned(), format!("{count:.digits$e}")),
            (
                say!(lang, "standard error", "標準誤差"),
                say!(
                    lang,
                    "{std_error:.1e} (relative {relative:.1e})",
                    "{std_error:.1e}（相対 {relative:.1e}）"
                ),
            ),
            (
                say!(lang, "{level}% interval", "{level}%信頼区間"),
                say!(
                    lang,
                    "{low:.digits$e} to {high:.digits$e}",
                    "{low:.digits$e} 〜 {high:.digits$e}"
                ),
            ),
            (
                say!(lang, "up to mirror", "左右同一視"),
                format!("{up_to_mirror:.digits$e}"),
            ),
        ];
        if !estimate.is_meaningful() {
            rows = vec![
                (
                    "L".to_owned(),
                    say!(lang, "not estimated", "推定できません"),
                ),
                rows.remove(2),
            ];
        }
        rows.extend(Published::of(&estimate.variant).map(|published| {
            (
                say!(lang, "published", "既発表の値"),
                lang.citation(&published),
            )
        }));
        let mut text = say!(
            lang,
            "Reachable {variant} positions with sente to move\n\n",
            "{variant}の実現可能局面数（先手番）\n\n"
        );
        text.extend(
            rows.iter()
                .map(|(label, value)| format!("  {}  {value}\n", pad(label, 14))),
        );
        text += lang.pick(
            "\nAll placements (A-B), by their first fault\n\n",
            "\nすべての配置（A-B）の内訳（最初に当てはまる理由で分類）\n\n",
        );
        for (en, ja, share) in [
            (
                "C  a piece with no move left",
                "C  行き所のない駒",
                shares.c,
            ),
            ("D  two pawns on a file", "D  二歩", shares.d),
            ("E  adjacent kings", "E  玉の隣接", shares.e),
            (
                "F  the side not to move is in check",
                "F  王手放置",
                shares.f,
            ),
            (
                "G  a check that no move gives",
                "G  最終手のない王手",
                shares.g,
            ),
            ("H  any other dead end", "H  その他の逆算不能", shares.h),
            ("   unknown", "   不明", shares.unknown),
            ("   reachable", "   実現可能", shares.reachable),
        ] {
            text += &format!(
                "  {} {:>10.6}%\n",
                pad(lang.pick(en, ja), 36),
                100.0 * share
            );
        }
        text += &say!(
            lang,
            "\nMethod {method}, seed {seed}: {samples} samples; {searched} candidates searched in full, {dead_ends} unreachable, {unknown} unknown.\n",
            "\n方式 {method}、シード {seed}、標本 {samples}。候補 {searched} 局面を最後まで探索し、実現不可能 {dead_ends}、不明 {unknown}。\n",
        );
        text + &lang.portions(estimate)
    }

    /// Why the figure should not be quoted, if that is so.
    pub fn estimate_warning(self, estimate: &Estimate) -> Option<String> {
        let Estimate {
            unknown, searched, ..
        } = estimate;
        let warning = say!(
            self.lang,
            "{unknown} of {searched} searches ran out of budget, so only the interval means anything",
            "{searched} 回の探索のうち {unknown} 回が打ち切られたため、意味があるのは信頼区間だけです",
        );
        (!estimate.is_meaningful()).then(|| warning + &self.raise_budget())
    }
}

impl Lang {
    /// The title of the plot, its two legends, and the name of its axis.
    pub(crate) fn convergence_words(self, last: &Estimate) -> [String; 4] {
        let Estimate {
            estimate,
            std_error,
            method,
            seed,
            ..
        } = last;
        let variant = last
            .variant
            .parse()
            .map_or("", |variant| self.variant(variant));
        let level = last.confidence.percent();
        [
            say!(
                self,
                "Reachable {variant} positions: L = {estimate:.6e}, standard error {std_error:.1e}",
                "{variant}の実現可能局面数: L = {estimate:.6e}、標準誤差 {std_error:.1e}"
            ),
            say!(
                self,
                "this estimate and its {level}% interval",
                "この推定値と{level}%信頼区間"
            ),
            say!(
                self,
                "Ishii and Tanaka's published 95% interval, doubled",
                "石井・田中の95%信頼区間（2倍したもの）"
            ),
            say!(
                self,
                "samples (method {method}, seed {seed})",
                "標本数（方式 {method}、シード {seed}）"
            ),
        ]
    }

    fn citation(self, published: &Published) -> String {
        let Published {
            arxiv,
            interval,
            with_error,
            ..
        } = *published;
        let (low, high) = (interval.low / 2.0, interval.high / 2.0);
        match with_error {
            Some((value, error)) => say!(
                self,
                "{value:.4e} up to mirror, standard error {error:e} (Ishii and Tanaka, arXiv {arxiv})",
                "左右同一視で {value:.4e}、標準誤差 {error:e}（石井・田中, arXiv {arxiv}）"
            ),
            None => say!(
                self,
                "{low:e} to {high:e} up to mirror, at 95% (Ishii and Tanaka, arXiv {arxiv})",
                "左右同一視で {low:e} 〜 {high:e}、信頼度95%（石井・田中, arXiv {arxiv}）"
            ),
        }
    }
}
