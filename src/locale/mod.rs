//! English and Japanese, as exhaustive matches on typed reasons.
//!
//! ```
//! use shogi_reach::locale::{Lang, Voice};
//! use shogi_reach::{notation::sfen, retro::Checker, shogi::Shogi};
//!
//! let setup = sfen::parse("4k4/9/9/4P4/4P4/9/9/9/4K4 b 2r2b4g4s4n4l16p")?;
//! let faults = Checker::<Shogi>::new().validate(&setup).unwrap_err();
//! assert_eq!(Voice::from(Lang::Ja).fault(&faults[0]), "先手の５四と５五の歩が二歩");
//! # Ok::<(), shogi_reach::notation::ParseError>(())
//! ```

/// The first format string in English, and the second in Japanese.
macro_rules! say {
    ($lang:expr, $en:literal, $ja:literal $(,)?) => {
        match $lang {
            $crate::locale::Lang::En => format!($en),
            $crate::locale::Lang::Ja => format!($ja),
        }
    };
}

/// Makes each type display as what the named method of [`Voice`] says of it in English.
macro_rules! display_in_english {
    ($($name:ty => $method:ident,)*) => {$(
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&$crate::locale::Voice::default().$method(self))
            }
        }
    )*};
}

mod advice;
mod answers;
mod board;
mod bounds;
mod causes;
mod census;
mod clues;
mod estimate;
mod faults;
mod mistakes;
mod moves;
mod notices;
mod portions;
mod records;
mod runs;
pub(crate) mod solitaire;
mod solve;
mod terms;
mod values;

pub(crate) use advice::Hint;
pub use advice::Setting;
pub(crate) use answers::{Fork, Label};
pub(crate) use bounds::Author;
pub use notices::Notice;
use serde_with::{DeserializeFromStr, SerializeDisplay};
pub(crate) use terms::pad;
pub use terms::plain_text;

/// A language that answers are given in.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    SerializeDisplay,
    DeserializeFromStr,
    strum::Display,
    strum::EnumString,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename_all = "lowercase")
)]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Japanese.
    Ja,
}

impl Lang {
    /// The language for a locale such as `ja-JP` or `ja_JP.UTF-8`.
    pub fn of_locale(locale: &str) -> Self {
        let code = locale.split(['-', '_', '.']).next().unwrap_or_default();
        code.parse().unwrap_or_default()
    }

    /// One of two fixed texts.
    pub fn pick<T>(self, english: T, japanese: T) -> T {
        match self {
            Self::En => english,
            Self::Ja => japanese,
        }
    }
}

/// A language, and what the program around the library calls its settings.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Voice {
    /// The language.
    pub lang: Lang,
    /// Names a setting in advice, for instance as a flag. Without it, advice uses plain words.
    pub naming: Option<fn(Setting) -> String>,
}

impl From<Lang> for Voice {
    fn from(lang: Lang) -> Self {
        Self { lang, naming: None }
    }
}
