//! Positions from arguments, files and standard input, in whatever form.

use std::io::{self, Cursor, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::Args;
use shogi_reach::notation::{Format, ParseError, Record, decode};
use shogi_reach::shogi::{Setup, Variant};

use super::lines::{Line, Lines};
use super::output::note;
use super::subject::{Entry, Ply, Subject};
use super::variant::{VariantArg, VariantName, with_variant};

/// The largest text that is not a position a line, in bytes.
const MAX_RECORD: usize = 4 << 20;
/// How many lines are searched for a sign of the form, before each is taken for a position.
const MAX_PREAMBLE: usize = 10_000;
/// The most positions held at once.
const BATCH: usize = 1024;

#[derive(Args)]
pub struct Input {
    /// An SFEN, a USI position command, a link, or names of files [default: standard input]
    #[arg(value_name = "POSITION", conflicts_with = "file")]
    position: Vec<PathBuf>,
    /// A file with a position a line, or in KIF, KI2, BOD, CSA or JKF; may be repeated
    #[arg(long, short, value_name = "FILE")]
    file: Vec<PathBuf>,
    /// The position after N moves, or `last`, or `all` [default: a game's last, a problem's first]
    #[arg(long, value_name = "N")]
    ply: Option<Ply>,
    #[command(flatten)]
    pub variant: VariantArg,
}

impl Input {
    /// Hands the positions to `take` in order, a bounded number at a time.
    pub fn batches(&self, take: &mut dyn FnMut(&[Entry]) -> Result<()>) -> Result<()> {
        let mut reading = Reading {
            input: self,
            take,
            file: None,
            batch: Vec::new(),
            found: false,
        };
        let files = self.files();
        for path in files {
            reading.file = (files.len() > 1).then(|| path.display().to_string().into());
            reading.source(Lines::open(Some(path))?)?;
        }
        if files.is_empty() && self.position.is_empty() {
            if io::stdin().is_terminal() {
                note("Type or paste positions, then press Ctrl-D.");
            }
            reading.source(Lines::open(None)?)?;
        } else if files.is_empty() {
            let words: Vec<_> = self.position.iter().map(|w| w.to_string_lossy()).collect();
            let text = words.join(" ");
            let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
            let known = [
                "kif", "ki2", "bod", "csa", "jkf", "json", "sfen", "usi", "txt",
            ];
            if known
                .iter()
                .any(|known| extension.to_lowercase().starts_with(known))
                && !text.contains('\n')
                && Format::of_line(&text).is_none()
            {
                // It is meant as the name of a file, so say why that cannot be opened.
                for path in &self.position {
                    Lines::open(Some(path))?;
                }
            }
            reading.source(Lines::new("the argument", Cursor::new(text)))?;
        }
        Ok(())
    }

    /// The files that will be read.
    pub fn files(&self) -> &[PathBuf] {
        let is_file = |path: &PathBuf| path == Path::new("-") || path.exists();
        if self.file.is_empty() && self.position.iter().all(is_file) {
            &self.position
        } else {
            &self.file
        }
    }
}

/// Reads one line in any one-line form as the position that it ends on, on a board of `variant`.
pub fn position(variant: VariantName, number: usize, text: &str) -> Result<Setup, ParseError> {
    one_line(variant, number, text).map(|record| record.position())
}

fn one_line(variant: VariantName, number: usize, text: &str) -> Result<Record, ParseError> {
    let record = with_variant!(variant, V => Record::parse_line::<V>(text));
    (record.and_then(|record| fitting(variant, record)))
        .map_err(|error| ParseError::new(number, error.column, error.cause))
}

/// Refuses a board of another size: that is a slip or another game, not a position to judge.
fn fitting(variant: VariantName, record: Record) -> Result<Record, ParseError> {
    let shape = |name| with_variant!(name, V => ((V::FILES, V::RANKS), V::NAME));
    let found @ (files, ranks) = (record.start().files(), record.start().ranks());
    let (expected @ (width, height), _) = shape(variant);
    if found == expected {
        return Ok(record);
    }
    let mut cause = format!("the board has {files} files and {ranks} ranks, not {width}x{height}");
    let mut shapes = VariantName::ALL.iter().map(|&name| shape(name));
    if let Some((_, name)) = shapes.find(|&(size, _)| size == found) {
        cause += &format!("; for {name}, give --variant {name}");
    }
    Err(ParseError::new(record.line(), 1, cause))
}

struct Reading<'a> {
    input: &'a Input,
    take: &'a mut dyn FnMut(&[Entry]) -> Result<()>,
    file: Option<Arc<str>>,
    batch: Vec<Entry>,
    found: bool,
}

impl Reading<'_> {
    fn source(&mut self, mut lines: Lines) -> Result<()> {
        self.found = false;
        let outcome = self.read(&mut lines);
        self.flush()?;
        outcome?;
        ensure!(self.found, "there is no position in {}", lines.name());
        Ok(())
    }

    fn read(&mut self, lines: &mut Lines) -> Result<()> {
        let (mut preamble, mut size, mut format) = (Vec::new(), 0, None);
        while format.is_none() && preamble.len() < MAX_PREAMBLE && size <= MAX_RECORD {
            let Some(line) = lines.next().transpose()? else {
                break;
            };
            if let Ok(bytes) = &line.bytes {
                size += bytes.len();
                format = Format::of_line(&decode(bytes));
            }
            preamble.push(line);
        }
        if format.is_some_and(|format| format != Format::Usi) {
            return self.records(preamble, lines);
        }
        preamble.iter().try_for_each(|line| self.line(line))?;
        loop {
            if lines.may_wait() {
                self.flush()?;
            }
            match lines.next() {
                Some(line) => self.line(&line?)?,
                None => return Ok(()),
            }
        }
    }

    fn line(&mut self, line: &Line) -> Result<()> {
        let Some(text) = line.text() else {
            return Ok(());
        };
        let record = text.and_then(|text| one_line(self.input.variant.name, line.number, &text));
        self.record(line.number, record)
    }

    fn records(&mut self, preamble: Vec<Line>, lines: &mut Lines) -> Result<()> {
        let (mut whole, name) = (Vec::new(), lines.name().to_owned());
        for line in preamble.into_iter().map(Ok).chain(lines) {
            match line?.bytes {
                Ok(bytes) => whole.extend(bytes.into_iter().chain([b'\n'])),
                Err(error) => return self.record(error.line, Err(error)),
            }
            if whole.len() > MAX_RECORD {
                let limit = MAX_RECORD >> 20;
                bail!("{name} is larger than the limit of {limit} MiB for game records; split it");
            }
        }
        let (variant, text) = (self.input.variant.name, decode(&whole));
        for record in with_variant!(variant, V => Record::parse::<V>(&text)) {
            let record = record.and_then(|record| fitting(variant, record));
            self.record(
                record.as_ref().map_or_else(|e| e.line, Record::line),
                record,
            )?;
        }
        Ok(())
    }

    fn record(&mut self, line: usize, record: Result<Record, ParseError>) -> Result<()> {
        let record = match record {
            Ok(record) => record,
            Err(error) => return self.push(line, Err(error)),
        };
        match Subject::pick(&record, self.input.ply) {
            Ok(mut subjects) => subjects.try_for_each(|subject| self.push(line, Ok(subject))),
            Err(cause) => self.push(line, Err(ParseError::new(line, 1, cause))),
        }
    }

    fn push(&mut self, line: usize, subject: Result<Subject, ParseError>) -> Result<()> {
        let file = self.file.clone();
        self.found = true;
        self.batch.push(Entry {
            file,
            line,
            subject,
        });
        if self.batch.len() == BATCH {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        match std::mem::take(&mut self.batch) {
            batch if batch.is_empty() => Ok(()),
            batch => (self.take)(&batch),
        }
    }
}
