//! Why a request could not be answered. Damage inside a readable file is a `Problem`, not an error.

use std::io;
use std::path::{Path, PathBuf};

use crate::say;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file that cannot be used, and the cause.
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    /// A session, request, compaction or item that does not exist.
    #[error("{0}")]
    NotFound(String),
    /// Input that is no file, such as a model's answer, or a program that does not do as asked.
    #[error("{0}")]
    Unusable(String),
}

impl Error {
    pub(crate) fn file(path: &Path, cause: String) -> Self {
        let path = path.to_owned();
        Self::File { path, cause }
    }

    pub(crate) fn io(path: &Path, error: &io::Error) -> Self {
        Self::file(path, io_cause(error))
    }
}

pub(crate) fn io_cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => say!("no such file or folder"),
        io::ErrorKind::PermissionDenied => say!("permission denied"),
        _ => error.to_string(),
    }
}

/// Names the file in an I/O error.
pub(crate) trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| Error::io(path, &error))
    }
}
