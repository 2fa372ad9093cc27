//! Files that hold what the user stored: versioned JSON, private, and never half written.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::At;
use crate::log::Logged;
use crate::paths::create_private_folder;
use crate::{Error, Places, Result, facts};

pub(crate) trait Stored: Serialize + DeserializeOwned + Default {
    /// Its name in the data folder, or that of the folder which holds many of its kind.
    const FILE: &str;
    /// Raised with every change that an older build would misread.
    const VERSION: u64;

    /// The default where there is no file yet.
    fn read(places: &Places) -> Result<Self> {
        Self::read_at(&places.data.join(Self::FILE))
    }

    fn read_at(path: &Path) -> Result<Self> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            bytes => bytes.at(path)?,
        };
        let invalid = |error: serde_json::Error| {
            Error::file(path, facts::error_stored_unreadable(error.to_string()))
        };
        let mut value: Value =
            serde_json::from_str(&crate::text::decode(&bytes)).map_err(invalid)?;
        let version = value.as_object_mut().and_then(|fields| fields.remove("version"));
        if version.and_then(|version| version.as_u64()) > Some(Self::VERSION) {
            return Err(Error::file(path, facts::error_stored_newer()));
        }
        serde_json::from_value(value).map_err(invalid)
    }

    /// Reads, changes and writes. A file that cannot be read is never overwritten.
    fn change(places: &Places, change: impl FnOnce(&mut Self)) -> Result<Self> {
        Self::change_at(&places.data.join(Self::FILE), change)
    }

    fn change_at(path: &Path, change: impl FnOnce(&mut Self)) -> Result<Self> {
        #[derive(Serialize)]
        struct Versioned<'a, T> {
            version: u64,
            #[serde(flatten)]
            value: &'a T,
        }
        let folder = path.parent().unwrap_or(path);
        create_private_folder(folder)?;
        // The app, the command line and hooks may all be writing.
        let lock = fs::File::create(folder.join(".lock")).at(folder)?;
        lock.lock().or_log("locking a stored file");
        let mut value = Self::read_at(path)?;
        change(&mut value);
        let json = serde_json::to_vec_pretty(&Versioned { version: Self::VERSION, value: &value });
        write_atomically(
            path,
            &json.map_err(|error| Error::file(path, error.to_string().into()))?,
        )?;
        Ok(value)
    }
}

/// The new file is readable by the user alone.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

pub(crate) fn write_with(
    path: &Path,
    write: impl FnOnce(&mut fs::File) -> std::io::Result<()>,
) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    create_private_folder(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder).at(folder)?;
    write(file.as_file_mut()).and_then(|()| file.as_file().sync_all()).at(path)?;
    file.persist(path).map(drop).map_err(|error| Error::io(path, &error.error))
}
