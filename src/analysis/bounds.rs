//! The proven bounds of a variant. The fields are the keys of `bounds --json`.

use num_traits::ToPrimitive;
use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::count::{self, BigUint, PaperBounds, Stage, TightBounds};
use crate::locale::{Lang, say};
use crate::shogi::VariantName;
use crate::with_variant;

/// What has been proven about the number of reachable positions of a variant.
#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Bounds {
    /// The game.
    pub variant: VariantName,
    /// Shinoda's bounds recomputed. His paper covers only shogi.
    pub paper: Option<PaperBounds>,
    /// The tight bounds, if they were asked for.
    #[serde(flatten)]
    pub tight: Option<TightBounds>,
}

/// One line in a comparison of bounds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Source {
    /// Whose they are, and whether they are cited or computed.
    pub name: String,
    /// The lower bound, rounded down to four digits.
    pub lower: f64,
    /// The upper bound, rounded up.
    pub upper: f64,
    /// Whether they are quoted from a paper, and not computed here.
    pub cited: bool,
}

impl Bounds {
    /// Those that take only milliseconds.
    pub fn of(variant: VariantName) -> Self {
        let paper = (variant == VariantName::Shogi).then(count::paper);
        Self {
            variant,
            paper,
            tight: None,
        }
    }

    /// Adds the tight bounds; see [`count::tight`].
    #[must_use]
    pub fn with_tight(self, progress: impl Fn(Stage, f64) + Sync) -> Self {
        let tight = Some(with_variant!(self.variant, V => count::tight::<V>(&progress)));
        Self { tight, ..self }
    }

    /// The best lower and upper bound that it holds.
    pub fn best(&self) -> Option<(&BigUint, &BigUint)> {
        let tight = self
            .tight
            .as_ref()
            .map(|tight| (&tight.lower, &tight.upper));
        tight.or(self
            .paper
            .as_ref()
            .map(|paper| (&paper.lower, &paper.upper)))
    }

    /// The published bounds and these, from the widest to the tightest.
    pub fn sources(&self, lang: Lang) -> Vec<Source> {
        let cited = |name, lower, upper| Source {
            name,
            lower,
            upper,
            cited: true,
        };
        let computed = |name, lower, upper| Source {
            name,
            lower: outwards(lower, false),
            upper: outwards(upper, true),
            cited: false,
        };
        let mut sources = Vec::new();
        if let Some(paper) = &self.paper {
            sources.extend([
                cited(
                    say!(lang, "Shinoda, as printed", "篠田（論文の値）"),
                    4.65e62,
                    9.14e69,
                ),
                computed(
                    say!(lang, "Shinoda, recomputed", "篠田（再計算）"),
                    &paper.lower,
                    &paper.upper,
                ),
                cited(
                    say!(
                        lang,
                        "Miyako, Kiya and Ono, as printed",
                        "都・木谷・小野（論文の値）"
                    ),
                    2.45e64,
                    6.78e69,
                ),
            ]);
        }
        sources.extend(
            self.tight
                .iter()
                .map(|tight| computed("shogi-reach".to_owned(), &tight.lower, &tight.upper)),
        );
        sources
    }

    /// Shinoda's steps as a table, if they apply.
    pub fn paper_text(&self, lang: Lang) -> Option<String> {
        self.paper.as_ref().map(|paper| lang.paper_table(paper))
    }

    /// The tight bounds and a comparison as tables, if they were asked for.
    pub fn tight_text(&self, lang: Lang) -> Option<String> {
        let sources = self.sources(lang);
        let rows = sources
            .iter()
            .map(|source| (&*source.name, source.lower, source.upper, source.cited));
        Some(lang.tight_table(self.variant, self.tight.as_ref()?) + &lang.comparison(rows))
    }
}

/// Four digits of a bound, rounded outwards so that it stays one.
fn outwards(count: &BigUint, up: bool) -> f64 {
    let unit = BigUint::from(10_u8).pow(count.to_string().len().saturating_sub(4) as u32);
    let slack = if up { &unit - 1_u8 } else { BigUint::ZERO };
    ((count + slack) / &unit * &unit)
        .to_f64()
        .unwrap_or(f64::INFINITY)
}
