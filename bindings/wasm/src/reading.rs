//! A file or a pasted text, as positions to choose from.

use serde::Serialize;
use shogi_reach::analysis::{Analysis, Answer, Entry, Options, Ply};
use shogi_reach::notation::{Mistake, ReadError};
use shogi_reach::shogi::{Handicap, VariantName};

use crate::Outcome;

/// The most positions that are offered from one text.
const MOST: usize = 1000;

#[derive(Serialize)]
pub struct Reading {
    variant: VariantName,
    items: Vec<Item>,
    /// The item that `check` would judge first.
    current: usize,
    /// Whether the items are the plies of one record.
    is_record: bool,
    /// Whether the text has more than these.
    is_cut: bool,
}

/// A position, or the mistake in its place.
#[derive(Serialize)]
struct Item {
    sfen: Option<String>,
    mistake: Option<String>,
    handicap: Option<Handicap>,
    line: usize,
    title: Option<String>,
    used: Option<String>,
    foul: Option<String>,
}

/// Reads `bytes` as positions of the variant in `options`, or of the one whose board they show.
pub fn read(bytes: &[u8], options: &Options) -> Outcome<Reading> {
    let mut reader = Reader {
        bytes,
        options: options.clone(),
    };
    // The handicap on the page must not override one that the text names.
    reader.options.handicap = None;
    let mut answers = reader.answers()?;
    if answers.iter().all(|answer| answer.sfen.is_none()) {
        let shown = answers.iter().find_map(board_of);
        reader.options.variant = shown.unwrap_or_default();
        let others = reader.answers()?;
        if shown.is_some() || others.iter().any(|answer| answer.sfen.is_some()) {
            answers = others;
        }
    }
    let (mut current, mut is_record) = (0, false);
    if let [only] = &answers[..]
        && let (Some(ply), Some(1..MOST)) = (only.ply, only.plies)
    {
        reader.options.ply = Some(Ply::All);
        (answers, current, is_record) = (reader.answers()?, ply, true);
    }
    Ok(Reading {
        variant: reader.options.variant,
        is_cut: answers.len() > MOST,
        items: (answers.into_iter().take(MOST))
            .map(|answer| item(answer, options.handicap))
            .collect(),
        current,
        is_record,
    })
}

fn board_of(answer: &Answer) -> Option<VariantName> {
    match *answer.invalid()?.cause {
        Mistake::BoardSize { variant, .. } => variant,
        _ => None,
    }
}

/// The handicap `chosen` on the page stays for a position that has its pieces.
fn item(answer: Answer, chosen: Option<Handicap>) -> Item {
    let fits = |handicap: &Handicap| answer.setup().is_some_and(|at| handicap.has_pieces_of(at));
    Item {
        handicap: answer.handicap.or(chosen.filter(fits)),
        mistake: answer.invalid().map(|invalid| invalid.reason),
        sfen: answer.sfen,
        line: answer.line,
        title: answer.title,
        used: answer.used,
        foul: answer.foul,
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    options: Options,
}

impl Reader<'_> {
    /// Answers for what they say of the text. Only the one that is chosen will need a verdict, so
    /// their budget is just enough to pick a side to move where the text leaves it open.
    fn answers(&self) -> Outcome<Vec<Answer>> {
        let mut options = self.options.clone();
        options.max_nodes = 1000;
        let (voice, analysis) = (options.voice(), Analysis::new(options)?);
        let name = voice.lang.pick("the input", "入力");
        let explain = |error: ReadError| voice.read_error(name, &error);
        let mut entries: Vec<Entry> = Vec::new();
        for batch in analysis.reader(self.bytes, None) {
            entries.extend(batch.map_err(explain)?);
            if entries.len() > MOST {
                break;
            }
        }
        entries.truncate(MOST + 1);
        Ok(analysis.answer_all(&entries))
    }
}
