//! Compressed copies of sessions, which outlive the client's cleaning up.
//!
//! Format 1 is `kept/v1/<name>/<name>.jsonl.zst` in the data folder, where `<name>` is that of the
//! transcript. Its subagents lie in `<name>/subagents/` beside it, each compressed the same way.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::discover::{subagent_session, transcript_name};
use super::{Library, SessionSummary};
use crate::error::At;
use crate::store::write_with;
use crate::transcript::{Session, open_plain};
use crate::{Error, Result, say};

const LEVEL: i32 = 7;

impl Library {
    pub(super) fn copy_of(&self, transcript: &Path) -> PathBuf {
        let name = transcript_name(transcript);
        self.kept.join(&name).join(format!("{name}.jsonl.zst"))
    }

    /// Makes a copy, or brings one up to date. A copy that has what the transcript no longer has stays.
    pub fn keep(&self, transcript: &Path) -> Result<()> {
        let (session, copy) = (Session::open(transcript)?, self.copy_of(transcript));
        if copy == transcript {
            return Ok(());
        }
        let folder = copy.with_file_name(transcript_name(transcript)).join("subagents");
        let spawned = session
            .spawns
            .iter()
            .filter_map(|spawn| subagent_session(transcript, &spawn.thread))
            .map(|subagent| subagent.path);
        let beside = transcript
            .with_file_name(transcript_name(transcript))
            .join("subagents")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        for path in beside
            .map(|entry| entry.path())
            .chain(spawned)
            .filter(|path| path.is_file() && path != transcript)
        {
            match path
                .file_name()
                .filter(|_| path.extension().is_some_and(|ending| ending == "json"))
            {
                Some(name) => write_with(&folder.join(name), |out| {
                    io::copy(&mut File::open(&path)?, out).map(drop)
                })?,
                None => {
                    compress(&path, &folder.join(format!("{}.jsonl.zst", transcript_name(&path))))?
                }
            }
        }
        compress(transcript, &copy)
    }

    /// Brings the copies of sessions that went on up to date.
    pub fn refresh_copies(&self, sessions: &[SessionSummary]) {
        let written = |path: &Path| path.metadata().and_then(|about| about.modified()).ok();
        for session in sessions.iter().filter(|session| {
            session.kept && written(&session.path) > written(&self.copy_of(&session.path))
        }) {
            self.keep(&session.path).ok();
        }
    }

    pub fn discard_copy(&self, transcript: &Path) -> Result<()> {
        let copy = self.copy_of(transcript);
        match copy.parent().filter(|folder| folder.parent() == Some(&self.kept) && copy.is_file()) {
            Some(folder) => fs::remove_dir_all(folder).at(folder),
            None => Err(Error::file(transcript, say!("no copy of this session is kept"))),
        }
    }
}

fn compress(original: &Path, copy: &Path) -> Result<()> {
    if copy.exists() && !starts_with_copy(original, copy).unwrap_or(false) {
        return Ok(());
    }
    write_with(copy, |out| zstd::stream::copy_encode(open_plain(original)?, out, LEVEL))
}

fn starts_with_copy(original: &Path, copy: &Path) -> io::Result<bool> {
    let (mut new, mut old) = (open_plain(original)?, BufReader::new(open_plain(copy)?));
    loop {
        let expected = old.fill_buf()?;
        let mut found = vec![0; expected.len()];
        new.read_exact(&mut found)?;
        if found != expected || found.is_empty() {
            return Ok(found == expected);
        }
        old.consume(found.len());
    }
}
