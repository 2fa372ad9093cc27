//! An invented session, for people who have no transcript yet.

mod filler;
mod script;
mod story;

use std::path::{Path, PathBuf};

pub use script::Script;
#[cfg(test)]
pub(crate) use script::{STARTUP_TOKENS, tokens};

use crate::{Places, Result};

const LENGTH_MINUTES: i64 = 115;

/// Writes the sample and its project into the cache, dated so that it ended a moment ago.
pub fn write(places: &Places) -> Result<PathBuf> {
    let start = jiff::Timestamp::now().as_millisecond() - LENGTH_MINUTES * 60_000;
    let (folder, project) = (places.cache.join("sample"), places.cache.join("sample/shop"));
    for (path, text) in story::files() {
        crate::store::write_atomically(&project.join(path), text.as_bytes())?;
    }
    story::tell(Script::new().at(start).cwd(project)).save(&folder, "sample")
}

pub fn is_sample(places: &Places, path: &Path) -> bool {
    path.starts_with(places.cache.join("sample"))
}
