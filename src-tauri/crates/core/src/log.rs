//! The log of failures, `log.txt` in the cache folder. It holds no text of any transcript.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use file_rotate::compression::Compression;
use file_rotate::suffix::AppendCount;
use file_rotate::{ContentLimit, FileRotate};

use crate::error::At;
use crate::{Places, Result};

/// In bytes. A full log becomes `log.txt.1`, in the place of the one before.
const FULL: usize = 128 << 10;

pub fn file(places: &Places) -> PathBuf {
    places.cache.join("log.txt")
}

/// Call it once, when the program starts. The file is opened only when there is something to write.
pub fn start(places: &Places) {
    let path = file(places);
    tracing_subscriber::fmt()
        .with_target(false)
        .with_max_level(tracing::Level::WARN)
        .with_writer(move || writer(&path))
        .init();
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // Its message may quote the text that caused it.
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        tracing::error!("ctxscope {} met a bug at {place}", env!("CARGO_PKG_VERSION"));
        usual(panic);
    }));
}

fn writer(path: &Path) -> Box<dyn Write> {
    match path.parent().map(crate::paths::create_private_folder) {
        Some(Ok(())) => Box::new(FileRotate::new(
            path,
            AppendCount::new(1),
            ContentLimit::BytesSurpassed(FULL),
            Compression::None,
            None,
        )),
        Some(Err(_)) | None => Box::new(io::sink()),
    }
}

/// Empty if nothing has failed.
pub fn read(places: &Places) -> Result<String> {
    let read = |path: PathBuf| match std::fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        bytes => Ok(crate::text::decode(&bytes.at(&path)?)),
    };
    Ok(read(file(places).with_added_extension("1"))? + &read(file(places))?)
}

/// For a failure that the program goes on after.
pub trait Logged<T> {
    /// `doing` is such as "saving a hand-over".
    fn or_log(self, doing: &'static str) -> Option<T>;
}

impl<T, E: std::fmt::Display> Logged<T> for std::result::Result<T, E> {
    fn or_log(self, doing: &'static str) -> Option<T> {
        self.inspect_err(|error| failed(doing, error)).ok()
    }
}

pub fn failed(doing: &str, error: &impl std::fmt::Display) {
    tracing::warn!("{doing} failed: {}", before_any_quotation(&error.to_string()));
}

/// Our messages and those of our libraries put all text that they are about in quotation marks.
fn before_any_quotation(message: &str) -> String {
    let own = message.split(['"', '“', '«', '`', '\n']).next().unwrap_or_default();
    format!("{own}{}", if own.len() < message.len() { "…" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_small_and_quotes_nothing() {
        let places = &crate::testing::Desk::with(&[]).places;
        let path = file(places);
        let log = tracing_subscriber::fmt().with_writer(move || writer(&path)).finish();
        let error = serde_json::from_str::<u8>("\"Never push.\"").unwrap_err();
        tracing::subscriber::with_default(log, || {
            (0..400).for_each(|n| failed(&format!("{n:1000}"), &error));
        });
        let text = read(places).unwrap();
        assert!(text.ends_with("399 failed: invalid type: string …\n") && text.len() < 3 * FULL);
    }
}
