//! Positions from arguments, files and standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use shogi_reach::analysis::{Analysis, Entry, Options, Ply};
use shogi_reach::locale::Voice;
use shogi_reach::notation::{Format, Mistake, decode};
use shogi_reach::shogi::VariantName;

use super::output::{note, shown};
use super::question::{Language, variants};

/// More than the library reads as one text, so that it is the one to refuse.
const MAX_TEXT: u64 = 16 << 20;
const EXTENSIONS: [&str; 12] = [
    "kif", "ki2", "bod", "csa", "jkf", "psn", "json", "sfen", "usi", "txt", "tsv", "csv",
];

#[derive(Args)]
pub struct Input {
    /// An SFEN, a USI position command, a link, or names of files [default: standard input]
    #[arg(value_name = "POSITION", conflicts_with = "file")]
    position: Vec<PathBuf>,
    /// A file with a position a line or a row, or in KIF, KI2, BOD, CSA, JKF, PSN or Structa's form;
    /// may be repeated
    #[arg(long, short, value_name = "FILE")]
    file: Vec<PathBuf>,
    /// The position after N moves, or `last`, or `all` [default: a game's last, a problem's first]
    #[arg(long, value_name = "N")]
    ply: Option<Ply>,
    /// The game: standard shogi, or one on 5x5, 5x6 or 6x6 [default: the record's, or shogi]
    #[arg(long, value_name = "GAME", value_parser = variants())]
    variant: Option<VariantName>,
    #[command(flatten)]
    language: Language,
}

impl Input {
    pub fn options(&self, for_people: bool) -> Options {
        let mut options = self.language.options(for_people);
        options.variant = self.variant.unwrap_or_default();
        options.only_variant = self.variant.is_some();
        options.ply = self.ply;
        options
    }

    /// Hands the positions to `take` in order, a bounded number at a time.
    pub fn batches(
        &self,
        analysis: &Analysis,
        take: &mut dyn FnMut(&[Entry]) -> Result<()>,
    ) -> Result<()> {
        let voice = analysis.options().voice();
        let mut read = |name: &str, file: Option<&str>, source: Box<dyn Read>| {
            (analysis.reader(source, file)).try_for_each(|batch| {
                take(&batch.map_err(|error| anyhow!(voice.read_error(name, &error)))?)
            })
        };
        let open = |path| named_source(voice, path);
        let files = self.files();
        for path in files {
            let (name, source) = open(Some(path))?;
            read(
                &name,
                (files.len() > 1).then(|| path.to_string_lossy()).as_deref(),
                source,
            )?;
        }
        if files.is_empty() && self.position.is_empty() {
            if io::stdin().is_terminal() {
                note(&voice.prompt());
            }
            let (name, source) = open(None)?;
            read(&name, None, source)?;
        } else if files.is_empty() {
            let words: Vec<_> = self.position.iter().map(|w| w.to_string_lossy()).collect();
            let text = words.join(" ");
            if is_meant_as_file(&text) {
                // Say why it cannot be opened.
                self.position
                    .iter()
                    .try_for_each(|path| open(Some(path)).map(drop))?;
            }
            read(voice.argument(), None, Box::new(io::Cursor::new(text)))?;
        }
        Ok(())
    }

    /// The only position, since `flags` take no more.
    pub fn only_for(&self, analysis: &Analysis, flags: &[&str]) -> Result<Entry> {
        let (voice, mut entries) = (analysis.options().voice(), Vec::new());
        self.batches(analysis, &mut |batch| {
            entries.extend(batch.iter().take(2).cloned());
            ensure!(entries.len() == 1, voice.one_position_for(flags));
            Ok(())
        })?;
        (entries.pop()).ok_or_else(|| anyhow!(voice.mistake(&Mistake::NoPosition)))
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

fn is_meant_as_file(text: &str) -> bool {
    let extension = text
        .rsplit_once('.')
        .map_or("", |(_, extension)| extension)
        .to_lowercase();
    EXTENSIONS.iter().any(|known| extension.starts_with(known))
        && !extension.contains('\n')
        && text.lines().all(|line| Format::of_line(line).is_none())
}

/// A file, or standard input for `None` or `-`. Either way its name for messages comes too.
pub fn named_source(voice: Voice, path: Option<&Path>) -> Result<(String, Box<dyn Read>)> {
    match path.filter(|path| *path != Path::new("-")) {
        None => Ok((voice.standard_input().to_owned(), Box::new(io::stdin()))),
        Some(path) => {
            let file = File::open(path).map_err(|error| unreadable(voice, path, error))?;
            Ok((shown(path), Box::new(file)))
        }
    }
}

fn unreadable(voice: Voice, path: &Path, error: io::Error) -> anyhow::Error {
    anyhow!(voice.read_error(&shown(path), &error.into()))
}

/// The text of the file that `argument` names, or else the argument itself. `-` is standard input.
pub fn text_or_file(voice: Voice, argument: &str) -> Result<String> {
    let (path, mut bytes) = (Path::new(argument), Vec::new());
    if argument != "-" && !path.exists() && !is_meant_as_file(argument) {
        return Ok(argument.to_owned());
    }
    let (_, source) = named_source(voice, Some(path))?;
    (source.take(MAX_TEXT).read_to_end(&mut bytes))
        .map_err(|error| unreadable(voice, path, error))?;
    Ok(decode(&bytes).into_owned())
}
