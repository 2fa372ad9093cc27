//! The open file behind a session. It stays readable after the client deletes or replaces it.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::UNIX_EPOCH;

use same_file::Handle;
use serde::{Deserialize, Serialize};

use super::Span;
use crate::error::At;
use crate::{Error, Result, say};

/// Changes whenever a file does: its length, and when it was written, in nanoseconds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(pub(crate) i64, pub(crate) i64);

impl Stamp {
    pub(crate) fn millis(self) -> super::Millis {
        self.1 / 1_000_000
    }

    pub fn of(about: &Metadata) -> Self {
        let written = about.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Self(about.len() as i64, written.unwrap_or_default().as_nanos() as i64)
    }
}

#[derive(Debug)]
pub(super) struct Source {
    pub path: PathBuf,
    file: Mutex<File>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        // Opening a pipe would wait for a writer, so look first.
        let metadata = path.metadata().at(path)?;
        if metadata.is_dir() {
            return Err(Error::file(path, say!("this is a folder, not a transcript")));
        }
        if !metadata.is_file() {
            return Err(Error::file(path, say!("this is a pipe or a device, not a file")));
        }
        let file = Mutex::new(File::open(path).at(path)?);
        Ok(Self { path: path.to_owned(), file })
    }

    /// Whether the path still leads to the file that is open.
    pub fn is_current(&self) -> bool {
        let open = self
            .file
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .try_clone()
            .and_then(Handle::from_file);
        self.path.is_file()
            && open.is_ok_and(|open| Handle::from_path(&self.path).is_ok_and(|named| named == open))
    }

    /// Adds up to `most` bytes from `offset` to `buffer`, and says how many there were.
    pub fn append(&self, offset: u64, most: usize, buffer: &mut Vec<u8>) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let left = file.metadata()?.len().saturating_sub(offset).min(most as u64);
        file.seek(SeekFrom::Start(offset))?;
        buffer.reserve(left as usize);
        (&*file).take(left).read_to_end(buffer)
    }

    /// The bytes of one record, or as many as are left of it.
    pub fn read(&self, span: Span) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.append(span.offset, span.length as usize, &mut bytes).ok();
        bytes
    }
}
