//! The open file behind a session. It stays readable after the client deletes or replaces it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use same_file::Handle;

use super::Span;
use crate::error::At;
use crate::log::Logged;
use crate::{Error, Result, facts};

/// A small compressed file can unpack without end.
const MOST_UNPACKED: u64 = 4 << 30;

#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    /// For a compressed transcript, a nameless temporary file with its plain bytes.
    file: Mutex<File>,
    /// It is compressed, and only its start could be unpacked.
    pub is_cut: bool,
    /// The starts of other files, with their lengths, which are read as if this one began with them.
    pub(crate) inherited: Vec<(Source, u64)>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        // Opening a pipe would wait for a writer, so look first.
        let metadata = path.metadata().at(path)?;
        if metadata.is_dir() {
            return Err(Error::file(path, facts::error_is_a_folder()));
        }
        if !metadata.is_file() {
            return Err(Error::file(path, facts::error_not_a_file()));
        }
        let (mut file, mut is_cut) = (File::open(path).at(path)?, false);
        if is_compressed(&mut file).at(path)? {
            file = tempfile::tempfile().at(path)?;
            let copied = io::copy(&mut open_plain(path).at(path)?.take(MOST_UNPACKED), &mut file);
            is_cut = !copied.as_ref().is_ok_and(|bytes| *bytes < MOST_UNPACKED);
            if let Err(error) = copied
                && (error.kind() == io::ErrorKind::StorageFull
                    || file.metadata().at(path)?.len() == 0)
            {
                return Err(Error::file(path, facts::error_cannot_unpack(error.to_string())));
            }
        }
        Ok(Self { path: path.to_owned(), file: Mutex::new(file), is_cut, inherited: Vec::new() })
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
    pub fn append(&self, mut offset: u64, most: usize, buffer: &mut Vec<u8>) -> io::Result<usize> {
        let mut added = 0;
        for (source, length) in &self.inherited {
            let wanted = length.saturating_sub(offset).min((most - added) as u64);
            added += source.append(offset, wanted as usize, buffer)?;
            offset = offset.saturating_sub(*length);
        }
        Ok(added + self.append_own(offset, most - added, buffer)?)
    }

    fn append_own(&self, offset: u64, most: usize, buffer: &mut Vec<u8>) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let left = file.metadata()?.len().saturating_sub(offset).min(most as u64);
        file.seek(SeekFrom::Start(offset))?;
        buffer.reserve(left as usize);
        (&*file).take(left).read_to_end(buffer)
    }

    /// As many of its first bytes as can be read.
    pub(crate) fn start(&self, length: u32) -> Vec<u8> {
        self.read(Span { length, ..Span::default() })
    }

    /// The bytes of one record, or as many as are left of it.
    pub(crate) fn read(&self, span: Span) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.append(span.offset, span.length as usize, &mut bytes).or_log("reading a record again");
        bytes
    }
}

/// A file's bytes, unpacked if it is compressed.
pub(crate) fn open_plain(path: &Path) -> io::Result<Box<dyn Read>> {
    let mut file = File::open(path)?;
    Ok(if is_compressed(&mut file)? { Box::new(zstd::Decoder::new(file)?) } else { Box::new(file) })
}

fn is_compressed(file: &mut File) -> io::Result<bool> {
    let mut start = Vec::new();
    Read::take(&mut *file, 4).read_to_end(&mut start)?;
    file.rewind()?;
    Ok(start == [0x28, 0xb5, 0x2f, 0xfd])
}
