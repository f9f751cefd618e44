//! `shogi_reach._native`. It passes arguments to the library, and hands back the command line's
//! JSON for the Python modules beside it to wrap. `_native.pyi` lists its signatures.

mod arguments;
mod deducing;
mod errors;
mod long_runs;
mod numbering;
mod positions;
mod retracting;
mod solitaire;
mod solving;
mod work;

use std::fmt::Display;
use std::path::PathBuf;

use pyo3::prelude::*;
use serde::Serialize;
use shogi_reach::locale::Voice;
use shogi_reach::runs::files;

use errors::Failure;

/// A result as JSON, and as text for people.
type Shown = (String, String);

fn json(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("every key is a string")
}

fn shown(result: &(impl Serialize + Display)) -> Shown {
    (json(result), result.to_string())
}

/// Replaces a file in one step.
#[pyfunction]
fn write_file(py: Python<'_>, path: PathBuf, contents: &[u8]) -> PyResult<()> {
    let written = py
        .detach(|| files::check_outputs([&path], &[]).and_then(|()| files::write(&path, contents)));
    Ok(written.map_err(|error| Failure::of_file(error, Voice::default()))?)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::write_file;
    #[pymodule_export]
    use crate::deducing::deduce;
    #[pymodule_export]
    use crate::long_runs::{
        bounds, census, estimate, merge, recorded_census, recorded_estimate, solitaire_experiment,
    };
    #[pymodule_export]
    use crate::numbering::Numbering;
    #[pymodule_export]
    use crate::positions::{Answer, check, check_many, diagram, figure, position, recall, text};
    #[pymodule_export]
    use crate::retracting::{Predecessors, forced};
    #[pymodule_export]
    use crate::solitaire::solitaire_solve;
    #[pymodule_export]
    use crate::solving::{extend, games_file, solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const RANK_ORDER: u32 = shogi_reach::analysis::Numbering::ORDER;
}
