//! Standard output, output files and progress bars.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use shogi_reach::locale::plain_text;
use shogi_reach::notation::steers_terminal;
use shogi_reach::runs::Progress;
pub use shogi_reach::runs::files::{
    check_outputs as check_targets, write as write_file, write_with as write_file_with,
};

/// Buffered standard output. Unlike `println!`, it reports a closed pipe as an error.
/// Flush it before returning, or a failed write goes unnoticed.
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::new(io::stdout().lock())
}

/// Compact JSON, with escapes for whatever in a user's text could steer a terminal.
struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut done = 0;
        for (at, c) in text.char_indices().filter(|&(_, c)| steers_terminal(c)) {
            write!(out, "{}\\u{:04x}", &text[done..at], u32::from(c))?;
            done = at + c.len_utf8();
        }
        out.write_all(&text.as_bytes()[done..])
    }
}

/// Writes `value` as a line of JSON, piece by piece, as it may be larger than the memory allowed.
pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Harmless))?;
    writeln!(out)
}

/// That line as text.
pub fn json(value: &impl Serialize) -> io::Result<String> {
    let mut line = Vec::new();
    json_line(&mut line, value)?;
    String::from_utf8(line).map_err(io::Error::other)
}

/// Writes a result as JSON, or else as its `text`.
pub fn result(json: bool, value: &impl Serialize, text: impl FnOnce() -> String) -> io::Result<()> {
    let mut out = stdout();
    match json {
        true => json_line(&mut out, value)?,
        false => out.write_all(text().as_bytes())?,
    }
    out.flush()
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: &str) {
    writeln!(io::stderr(), "{message}").ok();
}

/// The name of a file, made safe to show on a terminal.
pub fn shown(path: &Path) -> String {
    plain_text(&path.to_string_lossy())
}

/// Shows a long run as a bar on standard error, if that is a terminal, until it is dropped.
pub fn long_progress() -> impl Fn(Progress) + Sync {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {eta}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(0)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    move |Progress { done, total, .. }| {
        let is_first = bar.length() == Some(0);
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done.max(state.pos()));
        });
        if is_first {
            // What a checkpoint held says nothing about the time that is left.
            bar.reset_eta();
        }
    }
}

/// A spinner for work of unknown size, which counts its `units`.
pub fn spinner(units: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {human_pos} {prefix}, {elapsed} {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::no_length()
        .with_style(style)
        .with_prefix(units)
        .with_finish(ProgressFinish::AndClear)
}
