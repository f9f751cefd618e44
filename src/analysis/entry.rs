//! The positions that are asked about, and where they came from.

use std::io::Read;
use std::sync::Arc;

use super::{Invalid, Options, Ply};
use crate::locale::{Lang, Voice, say};
use crate::notation::{
    self, Expected, Format, Mistake, ParseError, ReadError, Record, Records, Turn, sfen,
};
use crate::shogi::{Color, Rules, Setup, VariantName};

/// The most entries that a reader hands over at once, unless one record has more.
const BATCH: usize = 1024;

/// A position of the input, or the mistake that stands in its place.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) file: Option<Arc<str>>,
    pub(super) line: usize,
    pub(super) subject: Result<Subject, ParseError>,
    /// Whether nothing came before it.
    pub(super) is_first: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Subject {
    pub record: Arc<Record>,
    /// How many of the record's moves lead here.
    pub ply: usize,
    pub setup: Setup,
}

impl From<Setup> for Entry {
    fn from(setup: Setup) -> Self {
        let record = Arc::new(setup.clone().into());
        Self {
            file: None,
            line: 1,
            subject: Ok(Subject {
                record,
                ply: 0,
                setup,
            }),
            is_first: true,
        }
    }
}

impl Entry {
    /// The position, unless the text has a mistake.
    pub fn setup(&self) -> Option<&Setup> {
        self.subject.as_ref().ok().map(|subject| &subject.setup)
    }

    pub(super) fn subject(&self, voice: Voice) -> Result<&Subject, Invalid> {
        self.subject
            .as_ref()
            .map_err(|error| Invalid::at(voice, self.file.clone(), error))
    }

    /// The same, for work that cannot leave the side to move open.
    pub(super) fn with_turn(&self, voice: Voice) -> Result<&Subject, Invalid> {
        let subject = self.subject(voice)?;
        if subject.record.turn() != Turn::Open {
            return Ok(subject);
        }
        let mistake = Mistake::Unexpected {
            expected: Expected::Turn,
            found: String::new(),
        };
        Err(self.invalid(voice, mistake))
    }

    pub(super) fn invalid(&self, voice: Voice, mistake: Mistake) -> Invalid {
        Invalid::at(
            voice,
            self.file.clone(),
            &ParseError::at(self.line, 1, mistake),
        )
    }
}

impl Subject {
    /// `setup` as SFEN, with this position's move number.
    pub fn sfen(&self, setup: &Setup) -> String {
        sfen::write_numbered(setup, self.record.move_number(self.ply))
    }

    pub fn to_move(&self, turn: Color) -> Self {
        let mut subject = self.clone();
        subject.setup.set_turn(turn);
        subject
    }

    /// Why the last move is illegal.
    pub fn foul(&self) -> Option<&Mistake> {
        self.record
            .foul_mistake()
            .filter(|_| self.ply == self.record.moves().len())
    }

    /// Which position of its record this is, unless it stood alone on a line.
    pub fn used(&self, lang: Lang) -> Option<String> {
        let (format, ply, plies) = (self.record.format(), self.ply, self.record.moves().len());
        let kind =
            lang.pick(["game", "problem"], ["棋譜", "作品"])[usize::from(self.record.is_problem())];
        Some(match (ply, plies) {
            (_, 0) if format == Format::Usi => return None,
            (_, 0) => say!(
                lang,
                "the only position of a {format} record",
                "{format} 形式の図面"
            ),
            (0, _) => say!(
                lang,
                "the first position of a {format} {kind}, before its {plies} moves",
                "{format} 形式の{kind}（全{plies}手）の開始局面"
            ),
            _ if ply == plies => say!(
                lang,
                "the last position of a {format} {kind}, after move {ply}",
                "{format} 形式の{kind}の最終局面（{ply}手目まで）"
            ),
            _ => say!(
                lang,
                "the position after move {ply} of {plies} in a {format} {kind}",
                "{format} 形式の{kind}（全{plies}手）の{ply}手目の局面"
            ),
        })
    }
}

/// Refuses a board of another size: that is a slip or another game, not a position to judge.
pub(super) fn fitting(rules: &Rules, record: Record) -> Result<Record, ParseError> {
    if rules.fits(record.start()) {
        return Ok(record);
    }
    let [found, expected] =
        [record.start(), rules.start()].map(|setup| (setup.files(), setup.ranks()));
    let variant = VariantName::with_board(record.start());
    Err(ParseError::at(
        record.line(),
        1,
        Mistake::BoardSize {
            found,
            expected,
            variant,
        },
    ))
}

/// Turns records into entries.
struct Picker {
    rules: Rules,
    ply: Option<Ply>,
    file: Option<Arc<str>>,
    is_first: bool,
}

impl Picker {
    fn new(options: &Options, file: Option<&str>) -> Self {
        Self {
            rules: options.variant.rules(),
            ply: options.ply,
            file: file.map(Arc::from),
            is_first: true,
        }
    }

    fn add(&mut self, record: Result<Record, ParseError>, entries: &mut Vec<Entry>) {
        let mut push = |line, subject| {
            let (file, is_first) = (self.file.clone(), std::mem::take(&mut self.is_first));
            entries.push(Entry {
                file,
                line,
                subject,
                is_first,
            });
        };
        let record = match record.and_then(|record| fitting(&self.rules, record)) {
            Ok(record) => Arc::new(record),
            Err(error) => return push(error.line, Err(error)),
        };
        let (line, last) = (record.line(), record.moves().len());
        let (first, count) = match self.ply {
            None => (record.ply(), 1),
            Some(Ply::Last) => (last, 1),
            Some(Ply::All) => (0, last + 1),
            Some(Ply::After(ply)) if ply <= last => (ply, 1),
            Some(Ply::After(ply)) => {
                return push(
                    line,
                    Err(ParseError::at(line, 1, Mistake::PlyPastEnd { ply, last })),
                );
            }
        };
        for (ply, setup) in record.positions().enumerate().skip(first).take(count) {
            push(
                line,
                Ok(Subject {
                    record: record.clone(),
                    ply,
                    setup,
                }),
            );
        }
    }
}

pub(super) fn read(text: &str, options: &Options) -> Vec<Entry> {
    let (mut picker, mut entries) = (Picker::new(options, None), Vec::with_capacity(1));
    for record in notation::read_text(text, &picker.rules.clone()) {
        picker.add(record, &mut entries);
    }
    entries
}

/// Yields the entries of a source in order, a bounded number at a time. A batch ends early where
/// more input would have to be waited for, so that a program on a pipe gets its answer.
pub struct Reader<R> {
    records: Records<R>,
    picker: Picker,
}

impl<R: Read> Reader<R> {
    pub(super) fn new(source: R, file: Option<&str>, options: &Options) -> Self {
        let picker = Picker::new(options, file);
        Self {
            records: Records::new(source, picker.rules.clone(), true),
            picker,
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Vec<Entry>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut batch = Vec::new();
        while batch.len() < BATCH {
            match self.records.next(batch.is_empty()) {
                Ok(Some(record)) => self.picker.add(record, &mut batch),
                Ok(None) => break,
                Err(error) => return Some(Err(error)),
            }
        }
        (!batch.is_empty()).then_some(Ok(batch))
    }
}
