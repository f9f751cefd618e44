//! Arguments that several commands share.

use anyhow::{Context, Result};
use clap::Args;

#[derive(Args)]
pub struct Threads {
    /// Worker threads, 1 to 1024 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// Sizes rayon's pool. Call it once, before any parallel work.
    pub fn start(&self) -> Result<()> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()
            .context("cannot start the worker threads")
    }
}

/// Reads a count as people write one: `1000000`, `1_000_000` or `1e6`.
pub fn count(text: &str) -> Result<u64, String> {
    let digits = text.replace('_', "");
    let exact = |x: &f64| x.fract() == 0.0 && (0.0..=9e15).contains(x);
    (digits.parse().ok())
        .or_else(|| digits.parse().ok().filter(exact).map(|x: f64| x as u64))
        .ok_or_else(|| "expected a whole number such as 1000 or 1e6".to_owned())
}

/// Like [`count`], but refuses zero.
pub fn positive_count(text: &str) -> Result<u64, String> {
    match count(text)? {
        0 => Err("expected at least 1".to_owned()),
        n => Ok(n),
    }
}

/// Bytes, from a number with a binary unit.
pub fn size(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    let mut units = (1..).zip(['K', 'M', 'G', 'T']);
    let bytes = units.find_map(|(power, unit)| {
        let number: f64 = text.strip_suffix(unit)?.trim().parse().ok()?;
        Some(number * 1024f64.powi(power))
    });
    (bytes.filter(|bytes| (1.0..1e18).contains(bytes)))
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "expected a size with a unit, such as 512M or 4G".to_owned())
}
