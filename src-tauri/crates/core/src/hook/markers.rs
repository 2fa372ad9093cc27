//! Small files in the cache by which one run of the hook tells the next.

use std::fs::File;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Places;
use crate::log::Logged;
use crate::paths::create_private_folder;
use crate::transcript::SessionKey;

pub(super) struct Marker(PathBuf);

impl Marker {
    pub fn of(places: &Places, session: &SessionKey, what: &str) -> Self {
        Self(
            places
                .cache
                .join("hook")
                .join(format!("{:x}.{what}", crate::text::key(&session.to_string()))),
        )
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(&std::fs::read(&self.0).ok()?).ok()
    }

    /// The hook works without its markers, so a failure is only logged.
    pub fn write(&self, value: &impl Serialize) {
        crate::store::write_atomically(&self.0, &serde_json::to_vec(value).unwrap_or_default())
            .or_log("writing a marker of the hook");
    }

    pub fn age(&self) -> Option<std::time::Duration> {
        self.0.metadata().ok()?.modified().ok()?.elapsed().ok()
    }

    pub fn remove(&self) {
        if self.0.exists() {
            std::fs::remove_file(&self.0).or_log("removing a marker of the hook");
        }
    }

    /// A file to lock, so that processes take turns.
    pub fn open(&self) -> Option<File> {
        create_private_folder(self.0.parent()?).ok()?;
        File::create(&self.0).ok()
    }
}
