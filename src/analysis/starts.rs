//! The start that a position is judged from, and the checker for it.

use std::any::Any;
use std::sync::{Mutex, OnceLock};

use super::entry::{self, Subject};
use super::{Analysis, Entry, Invalid, Options};
use crate::locale::Hint;
use crate::notation::Mistake;
use crate::retro::Checker;
use crate::search::lock;
use crate::shogi::{Handicap, Position, Setup, Variant, VariantName};
use crate::with_variant;

/// A `Checker<V>`.
type AnyChecker = Box<dyn Any + Send + Sync>;

/// The checker for each standard start that has been used. Building one takes milliseconds, which
/// is hundreds of checks.
static BUILT: Mutex<Vec<(Setup, AnyChecker)>> = Mutex::new(Vec::new());

pub(super) struct Starts {
    given: Option<Setup>,
    /// With this analysis's budget and watch. Each is made when it is first needed.
    checkers: Vec<(Standard, OnceLock<AnyChecker>)>,
}

/// A start that has a name.
type Standard = (VariantName, Option<Handicap>);

impl Analysis {
    /// The game that `subject` is judged in.
    pub(super) fn variant(&self, subject: &Subject) -> VariantName {
        variant(&self.options, subject)
    }
}

fn variant(options: &Options, subject: &Subject) -> VariantName {
    let named = subject.record.variant();
    named
        .filter(|_| options.follows_records())
        .unwrap_or(options.variant)
}

impl Starts {
    pub fn new(options: &Options) -> Result<Self, Invalid> {
        let variant = options.variant;
        if options.handicap.is_some() && variant != VariantName::Shogi {
            return Err(Invalid::new(
                options.voice(),
                Mistake::NoHandicaps { variant },
            ));
        }
        let even = VariantName::ALL.iter().map(|&variant| (variant, None));
        let starts =
            even.chain(Handicap::every().map(|handicap| (VariantName::Shogi, Some(handicap))));
        Ok(Self {
            given: options
                .start
                .as_deref()
                .map(|text| given_start(text, options))
                .transpose()?,
            checkers: starts.map(|start| (start, OnceLock::new())).collect(),
        })
    }

    /// The start that the options name.
    pub fn setup(&self, options: &Options) -> Setup {
        let named = self.given.clone().or(options.handicap.map(Handicap::setup));
        named.unwrap_or_else(|| options.variant.rules().start().clone())
    }

    pub fn handicap(&self, options: &Options, subject: &Subject) -> Option<Handicap> {
        let named = subject
            .record
            .handicap()
            .filter(|_| self.given.is_none() && variant(options, subject) == VariantName::Shogi);
        options.handicap.or(named)
    }

    /// The start that the record of `subject` brings, unless the options name another.
    fn own<'a>(&self, options: &Options, subject: &'a Subject) -> Option<&'a Setup> {
        let start = subject.record.terms().start.as_ref();
        start.filter(|_| self.given.is_none() && options.handicap.is_none())
    }

    /// `V` must be [`Analysis::variant`].
    pub fn checker<V: Variant>(&self, options: &Options, subject: &Subject) -> Checker<V> {
        let start = (variant(options, subject), self.handicap(options, subject));
        match self.own(options, subject) {
            Some(own) => limited(Checker::from_start(Position::unchecked(own)), options),
            None => self.checker_for(options, start).clone(),
        }
    }

    /// The checker for a position that names no variant and no handicap.
    pub fn even<V: Variant>(&self, options: &Options) -> &Checker<V> {
        self.checker_for(options, (options.variant, None))
    }

    fn checker_for<V: Variant>(
        &self,
        options: &Options,
        start @ (_, handicap): Standard,
    ) -> &Checker<V> {
        let (_, checker) =
            (self.checkers.iter().find(|(other, _)| *other == start)).expect("all are listed");
        let checker = checker.get_or_init(|| {
            let checker = match &self.given {
                Some(start) => Checker::<V>::from_start(Position::unchecked(start)),
                None => standard(handicap.map_or_else(Setup::start::<V>, Handicap::setup)),
            };
            Box::new(limited(checker, options))
        });
        checker.downcast_ref().expect("a start has one variant")
    }

    /// Points to the handicaps that have exactly the pieces of `subject`, if another start is used.
    pub fn hint(&self, options: &Options, subject: &Subject) -> Option<Hint> {
        let fits = |handicap: &Handicap| handicap.has_pieces_of(&subject.setup);
        if variant(options, subject) != VariantName::Shogi
            || self.given.is_some()
            || self.own(options, subject).is_some()
            || self.handicap(options, subject).as_ref().is_some_and(fits)
        {
            return None;
        }
        let mut matching = Handicap::matching(&subject.setup);
        if matching.is_empty()
            && subject.setup.census()[..7] != options.variant.rules().start().census()[..7]
        {
            matching.extend(Handicap::every().filter(fits));
        }
        (!matching.is_empty()).then_some(Hint::Handicaps(matching))
    }
}

fn limited<V: Variant>(checker: Checker<V>, options: &Options) -> Checker<V> {
    checker
        .with_max_nodes(options.max_nodes)
        .with_watch(options.watch.clone())
}

fn standard<V: Variant>(start: Setup) -> Checker<V> {
    let mut built = lock(&BUILT);
    let mut known = built.iter().filter(|(other, _)| *other == start);
    known
        .find_map(|(_, checker)| checker.downcast_ref().cloned())
        .unwrap_or_else(|| {
            let checker = Checker::<V>::from_start(Position::unchecked(&start));
            built.push((start, Box::new(checker.clone())));
            checker
        })
}

fn given_start(text: &str, options: &Options) -> Result<Setup, Invalid> {
    let voice = options.voice();
    let entries = entry::read(
        text,
        &Options {
            ply: None,
            king: None,
            ..options.clone()
        },
    );
    let in_start = |invalid: Invalid| Invalid {
        reason: voice.in_start(&invalid.reason),
        ..invalid
    };
    for entry in &entries {
        entry.with_turn(voice).map_err(in_start)?;
    }
    let ([entry], None) = (&entries[..], options.handicap) else {
        return Err(Invalid::new(voice, Mistake::SeveralStarts));
    };
    let start = &entry.subject(voice)?.setup;
    match with_variant!(options.variant, V => Position::<V>::new(start).err()) {
        Some(faults) => Err(in_start(Invalid::new(voice, Mistake::Faulty { faults }))),
        None => Ok(start.clone()),
    }
}

impl Options {
    /// These options, in the game that the record given as the start names, if none is chosen.
    pub(super) fn in_game_of_start(mut self) -> Self {
        if let Some(text) = self.start.take() {
            let entries = entry::read(
                &text,
                &Options {
                    ply: None,
                    king: None,
                    ..self.clone()
                },
            );
            if let [
                Entry {
                    subject: Ok(subject),
                    ..
                },
            ] = &entries[..]
            {
                self.variant = variant(&self, subject);
            }
            self.start = Some(text);
        }
        self
    }
}
