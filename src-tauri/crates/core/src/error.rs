//! Why a request could not be answered. Damage inside a readable file is a `Problem`, not an error.

use std::io;
use std::path::{Path, PathBuf};

use crate::{Text, facts};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file that cannot be used, and the cause.
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: Text },
    /// A session, request, compaction or item that does not exist.
    #[error("{0}")]
    NotFound(Text),
    /// Input that is no file, such as a model's answer, or a program that does not do as asked.
    #[error("{0}")]
    Unusable(Text),
}

impl Error {
    pub fn text(&self) -> Text {
        match self {
            Self::File { path, cause } => Text::join([path.into(), cause.clone()], ": "),
            Self::NotFound(cause) | Self::Unusable(cause) => cause.clone(),
        }
    }

    pub(crate) fn file(path: &Path, cause: Text) -> Self {
        let path = path.to_owned();
        Self::File { path, cause }
    }

    pub(crate) fn io(path: &Path, error: &io::Error) -> Self {
        Self::file(path, io_cause(error))
    }
}

pub(crate) fn io_cause(error: &io::Error) -> Text {
    #[expect(clippy::wildcard_enum_match_arm, reason = "the enum is a library's")]
    match error.kind() {
        io::ErrorKind::NotFound => facts::error_not_found(),
        io::ErrorKind::PermissionDenied => facts::error_permission(),
        _ => error.to_string().into(),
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
