//! `shogi_reach._native`. It passes arguments to the library, and hands back the command line's
//! JSON for the Python modules beside it to wrap. `_native.pyi` lists its signatures.

mod arguments;
mod counting;
mod errors;
mod positions;
mod solitaire;
mod work;

use std::fmt::Display;

use pyo3::prelude::*;
use serde::Serialize;

/// A result as JSON, and as text for people.
type Shown = (String, String);

fn json(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("every key is a string")
}

fn shown(result: &(impl Serialize + Display)) -> Shown {
    (json(result), result.to_string())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::counting::{Numbering, bounds, estimate};
    #[pymodule_export]
    use crate::positions::{Answer, check, check_many, diagram, forced, position, retract, solve};
    #[pymodule_export]
    use crate::solitaire::{solitaire_experiment, solitaire_solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const RANK_ORDER: u32 = shogi_reach::analysis::Numbering::ORDER;
}
