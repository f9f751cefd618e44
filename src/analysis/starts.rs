//! The start that a position is judged from, and the checker for it.

use std::any::Any;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::entry::{self, Subject};
use super::{Invalid, Options};
use crate::locale::Hint;
use crate::notation::Mistake;
use crate::retro::Checker;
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
    checkers: Vec<(Option<Handicap>, OnceLock<AnyChecker>)>,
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
        let starts = [None].into_iter().chain(Handicap::every().map(Some));
        Ok(Self {
            given: options
                .start
                .as_deref()
                .map(|text| given_start(text, options))
                .transpose()?,
            checkers: starts.map(|start| (start, OnceLock::new())).collect(),
        })
    }

    pub fn handicap(&self, options: &Options, subject: &Subject) -> Option<Handicap> {
        let named = subject
            .record
            .handicap()
            .filter(|_| self.given.is_none() && options.variant == VariantName::Shogi);
        options.handicap.or(named)
    }

    /// `V` must be the variant of `options`.
    pub fn checker<V: Variant>(&self, options: &Options, subject: &Subject) -> &Checker<V> {
        self.checker_for(options, self.handicap(options, subject))
    }

    /// The checker for a position that names no handicap.
    pub fn even<V: Variant>(&self, options: &Options) -> &Checker<V> {
        self.checker_for(options, None)
    }

    fn checker_for<V: Variant>(
        &self,
        options: &Options,
        handicap: Option<Handicap>,
    ) -> &Checker<V> {
        let (_, checker) =
            (self.checkers.iter().find(|(start, _)| *start == handicap)).expect("all are listed");
        let checker = checker.get_or_init(|| {
            let checker = match &self.given {
                Some(start) => Checker::<V>::from_start(Position::unchecked(start)),
                None => standard(handicap.map_or_else(Setup::start::<V>, Handicap::setup)),
            };
            Box::new(
                checker
                    .with_max_nodes(options.max_nodes)
                    .with_watch(options.watch.clone()),
            )
        });
        checker.downcast_ref().expect("an analysis has one variant")
    }

    /// Points to the handicaps that have exactly the pieces of `subject`, if another start is used.
    pub fn hint(&self, options: &Options, subject: &Subject) -> Option<Hint> {
        let fits = |handicap: &Handicap| handicap.has_pieces_of(&subject.setup);
        if options.variant != VariantName::Shogi
            || self.given.is_some()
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

fn standard<V: Variant>(start: Setup) -> Checker<V> {
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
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
    let refuse = |mistake| Invalid::new(options.voice(), mistake);
    let entries = entry::read(
        text,
        &Options {
            ply: None,
            ..options.clone()
        },
    );
    let ([entry], None) = (&entries[..], options.handicap) else {
        return Err(refuse(Mistake::SeveralStarts));
    };
    let start = &entry.with_turn(options.voice())?.setup;
    match with_variant!(options.variant, V => Position::<V>::new(start).err()) {
        Some(faults) => Err(refuse(Mistake::Faulty { faults })),
        None => Ok(start.clone()),
    }
}
