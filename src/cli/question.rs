//! The arguments that become the library's options.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Command};
use shogi_reach::analysis::Options;
use shogi_reach::locale::{Lang, Setting, Voice};
use shogi_reach::notation;
use shogi_reach::retro::DEFAULT_MAX_NODES;
use shogi_reach::shogi::{Handicap, VariantName};

use super::input;
use super::options::{Threads, positive_count};

/// Parses one of `names`, which help and completions then list.
pub fn one_of<T>(
    names: impl IntoIterator<Item = impl Into<PossibleValue>>,
) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

#[derive(Args)]
pub struct Language {
    /// The language of text and of reasons [default: the locale's for text, else en]
    #[arg(long, value_name = "LANG", value_parser = one_of::<Lang>(["en", "ja"]))]
    pub lang: Option<Lang>,
}

impl Language {
    /// Output that is not `for_people` is English unless asked, so that scripts work anywhere.
    pub fn voice(&self, for_people: bool) -> Voice {
        let locale = || {
            sys_locale::get_locale()
                .filter(|_| for_people)
                .map(|name| Lang::of_locale(&name))
        };
        let mut voice = Voice::from(self.lang.or_else(locale).unwrap_or_default());
        voice.naming = Some(Setting::flag);
        voice
    }

    pub fn options(&self, for_people: bool) -> Options {
        let (mut options, voice) = (Options::default(), self.voice(for_people));
        (options.lang, options.naming) = (voice.lang, voice.naming);
        options
    }
}

pub fn variants() -> impl TypedValueParser<Value = VariantName> {
    one_of(VariantName::ALL.iter().map(|variant| variant.name()))
}

#[derive(Args)]
pub struct Game {
    /// The game: standard shogi, or one on 5x5, 5x6 or 6x6
    #[arg(long, value_name = "GAME", default_value_t, value_parser = variants())]
    pub variant: VariantName,
    #[command(flatten)]
    pub language: Language,
}

impl Game {
    pub fn options(&self, for_people: bool) -> Options {
        let mut options = self.language.options(for_people);
        options.variant = self.variant;
        options
    }
}

#[derive(Args)]
pub struct Start {
    /// Start from a handicap, named in English or Japanese [default: the file's, or even]
    #[arg(long, value_name = "NAME", value_parser = HandicapName)]
    handicap: Option<String>,
    /// Start from this position, or from the one in this file
    #[arg(long, value_name = "POSITION", conflicts_with = "handicap")]
    from: Option<String>,
}

/// Offers the standard names to help and completions, and leaves the reading to the library.
#[derive(Clone)]
struct HandicapName;

impl TypedValueParser for HandicapName {
    type Value = String;

    fn parse_ref(&self, _: &Command, _: Option<&Arg>, name: &OsStr) -> Result<String, clap::Error> {
        Ok(name.to_string_lossy().into_owned())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        Some(Box::new(
            Handicap::ALL.iter().map(|handicap| handicap.name().into()),
        ))
    }
}

impl Start {
    pub fn set(&self, options: &mut Options) -> Result<()> {
        let voice = options.voice();
        let handicap = self.handicap.as_deref().map(notation::handicap).transpose();
        options.handicap =
            handicap.map_err(|mistake| anyhow!("--handicap: {}", voice.mistake(&mistake)))?;
        let start = self
            .from
            .as_deref()
            .map(|from| input::text_or_file(voice, from));
        options.start =
            (start.transpose()).map_err(|error| anyhow!(voice.in_start(&error.to_string())))?;
        Ok(())
    }

    /// The file given to `--from`, if it is one.
    pub fn file(&self) -> Option<PathBuf> {
        (self.from.as_ref().map(PathBuf::from)).filter(|path| path.exists())
    }
}

#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    start: Start,
    /// Complete a one-king diagram with the missing king on this square, such as 9i or 99
    #[arg(long, value_name = "SQUARE")]
    king: Option<String>,
    /// Positions to expand before answering "unknown"; each takes up to 400 bytes
    #[arg(long, value_name = "N", value_parser = positive_count, default_value_t = DEFAULT_MAX_NODES)]
    max_nodes: u64,
    #[command(flatten)]
    threads: Threads,
}

impl Search {
    /// Also starts the worker threads.
    pub fn set(&self, options: &mut Options) -> Result<()> {
        options.max_nodes = self.max_nodes;
        let king = self.king.as_deref().map(notation::square).transpose();
        options.king =
            king.map_err(|error| anyhow!("--king: {}", options.voice().mistake(&error.mistake)))?;
        self.start.set(options)?;
        self.threads.start()
    }

    /// The file given to `--from`, if it is one.
    pub fn file(&self) -> Option<PathBuf> {
        self.start.file()
    }
}
