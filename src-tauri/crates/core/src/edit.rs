//! The one way in which ctxscope writes to a file of the user's or of a client's: planned first,
//! and then with a backup.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::At;
use crate::log::Logged;
use crate::store::write_atomically;
use crate::{Error, Places, Result, facts};

#[derive(Debug, Clone, Default)]
pub(crate) struct Edit {
    pub path: PathBuf,
    /// None if there is no file.
    pub before: Option<Vec<u8>>,
    /// None to remove it.
    pub after: Option<String>,
}

impl Edit {
    pub fn of(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), before: read(path)?, after: None })
    }

    /// Returns where the backup is, if there was a file to back up.
    pub fn apply(&self, places: &Places) -> Result<Option<PathBuf>> {
        if read(&self.path)? != self.before {
            return Err(Error::file(&self.path, facts::error_file_changed()));
        }
        // Not beside the file, where git might commit it with its secrets.
        let name = crate::text::digest(&self.path.to_string_lossy());
        let ending = self.path.extension().unwrap_or_default().to_string_lossy();
        let mut backups =
            (1..).map(|n| places.data.join(format!("backups/settings-{name}-{n}.{ending}")));
        let backup = self.before.as_ref().and_then(|_| backups.find(|backup| !backup.exists()));
        if let Some((backup, before)) = backup.as_ref().zip(self.before.as_ref()) {
            write_atomically(backup, before)?;
        }
        let Some(after) = &self.after else {
            return fs::remove_file(&self.path).at(&self.path).map(|()| backup);
        };
        // Through a link, so that one into a repository of settings stays a link.
        let target = crate::paths::real(&self.path);
        let old = target.metadata().ok();
        write_atomically(&target, after.as_bytes())?;
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, chown};
                chown(&target, Some(old.uid()), Some(old.gid()))
                    .or_log("keeping the settings' owner");
            }
            fs::set_permissions(&target, old.permissions())
                .or_log("keeping the settings' permissions");
        }
        Ok(backup)
    }
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match path.metadata() {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        Ok(metadata) if !metadata.is_file() => Err(Error::file(path, facts::error_not_a_file())),
        _ => fs::read(path).map(Some).at(path),
    }
}
