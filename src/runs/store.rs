//! Where a record is kept.

use std::fmt::Debug;
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use super::{Part, Plan, RunError};
use crate::search::lock;

/// The largest record that is read from a file.
pub(crate) const MAX_RECORD_BYTES: u64 = 256 << 20;

/// Why a file cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system refused to read it.
    Read(PathBuf, io::Error),
    /// The system refused to write it.
    Write(PathBuf, io::Error),
    /// It is too large to be a record.
    TooLarge(PathBuf),
    /// It is a folder.
    Folder(PathBuf),
    /// It is read-only.
    ReadOnly(PathBuf),
    /// It is an input too.
    Input(PathBuf),
    /// It is given for two outputs.
    Twice(PathBuf),
}

/// A place that holds a checkpoint or a shard's result. With the feature `files`, a path is one.
pub trait Store: Debug + Send + Sync {
    /// What messages call it.
    fn name(&self) -> String;

    /// Whether it holds nothing yet.
    fn is_empty(&self) -> bool;

    /// The text that it holds.
    fn load(&self) -> Result<String, FileError>;

    /// Replaces that text, in one step.
    fn save(&self, record: &str) -> Result<(), FileError>;
}

/// A record that is kept in memory.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct InMemory {
    name: String,
    record: Mutex<String>,
}

impl InMemory {
    /// One that messages call `name`. An empty `record` stands for none yet.
    pub fn new(name: String, record: String) -> Self {
        let record = Mutex::new(record);
        Self { name, record }
    }

    /// The text that it holds.
    pub fn record(&self) -> String {
        lock(&self.record).clone()
    }
}

impl Store for InMemory {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn is_empty(&self) -> bool {
        self.record().is_empty()
    }

    fn load(&self) -> Result<String, FileError> {
        Ok(self.record())
    }

    fn save(&self, record: &str) -> Result<(), FileError> {
        record.clone_into(&mut lock(&self.record));
        Ok(())
    }
}

impl<P: Plan> Part<P> {
    pub(crate) fn load(store: &dyn Store) -> Result<Self, RunError> {
        Self::from_record(&store.load()?).map_err(|error| RunError::Record(store.name(), error))
    }
}

#[cfg(feature = "files")]
impl Store for PathBuf {
    fn name(&self) -> String {
        self.to_string_lossy().into_owned()
    }

    fn is_empty(&self) -> bool {
        !self.exists()
    }

    fn load(&self) -> Result<String, FileError> {
        use std::io::Read;

        let unread = |error| FileError::Read(self.clone(), error);
        let (file, mut bytes) = (std::fs::File::open(self).map_err(unread)?, Vec::new());
        let size = file.metadata().map_err(unread)?.len();
        // A pipe has no size until it is read.
        if size > MAX_RECORD_BYTES
            || (file.take(MAX_RECORD_BYTES + 1).read_to_end(&mut bytes)).map_err(unread)? as u64
                > MAX_RECORD_BYTES
        {
            return Err(FileError::TooLarge(self.clone()));
        }
        // PowerShell's `>` writes UTF-16, which the byte order mark gives away.
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }

    fn save(&self, record: &str) -> Result<(), FileError> {
        super::files::write_with(self, |file| writeln!(file, "{record}"))
    }
}
