//! Why a call has no result, and the exception that says so.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError};
use pyo3::prelude::*;
use shogi_reach::analysis::Invalid;
use shogi_reach::solitaire;

/// It holds no Python object, so worker threads can make one.
pub enum Failure {
    Invalid(Box<BadInput>),
    File(PathBuf, io::Error),
    Cancelled,
}

/// The arguments of `shogi_reach.InvalidInput`.
#[derive(Default)]
pub struct BadInput {
    pub message: String,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub file: Option<String>,
    /// The mistake as JSON.
    pub cause: Option<String>,
    /// Which of many inputs it is.
    pub index: Option<usize>,
}

impl Failure {
    /// Bad input that has no place in a text.
    pub fn saying(message: impl Display) -> Self {
        Self::Invalid(Box::new(BadInput {
            message: message.to_string(),
            ..BadInput::default()
        }))
    }

    pub fn in_item(mut self, index: usize) -> Self {
        if let Self::Invalid(bad) = &mut self {
            bad.message = format!("item {index}: {}", bad.message);
            bad.index = Some(index);
        }
        self
    }
}

impl From<Invalid> for Failure {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(Box::new(BadInput {
            message: invalid.to_string(),
            line: invalid.line,
            column: invalid.column,
            file: invalid.file.as_deref().map(str::to_owned),
            cause: Some(crate::json(&invalid.cause)),
            index: None,
        }))
    }
}

impl From<solitaire::Error> for Failure {
    fn from(error: solitaire::Error) -> Self {
        let line = match &error {
            solitaire::Error::Cancelled => return Self::Cancelled,
            solitaire::Error::Read(error) => error.line,
            _ => None,
        };
        Self::Invalid(Box::new(BadInput {
            message: error.to_string(),
            line,
            ..BadInput::default()
        }))
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        Python::attach(|py| exception(py, failure).unwrap_or_else(|error| error))
    }
}

fn exception(py: Python<'_>, failure: Failure) -> PyResult<PyErr> {
    Ok(match failure {
        Failure::Cancelled => PyKeyboardInterrupt::new_err(()),
        Failure::File(path, error) => {
            // Python picks the subclass by the number, and names the file, as `open` does.
            let (number, words) = (error.raw_os_error(), error.to_string());
            let words = words.split(" (os error").next().unwrap_or_default();
            PyOSError::new_err((number, words.to_owned(), path.into_os_string()))
        }
        Failure::Invalid(bad) => {
            let loads = py.import("json")?.getattr("loads")?;
            let cause = bad.cause.map(|cause| loads.call1((cause,))).transpose()?;
            let class = py.import("shogi_reach._errors")?.getattr("InvalidInput")?;
            let arguments = (
                bad.message,
                bad.line,
                bad.column,
                bad.file,
                cause,
                bad.index,
            );
            PyErr::from_value(class.call1(arguments)?)
        }
    })
}
