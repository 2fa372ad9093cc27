//! Compressed copies of sessions, which outlive the client's cleaning up.
//!
//! Format 1 is `kept/v1/<any folder>/<name>.jsonl.zst` in the data folder, where `<name>` is that of
//! the transcript. Its subagents lie in `<name>/subagents/` beside it, each compressed the same way.
//! A copy belongs to the session that has its agent, project and id.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::summary::CopyState;
use super::{Library, SessionSummary};
use crate::agents::Agent;
use crate::error::At;
use crate::store::write_with;
use crate::text::digest;
use crate::transcript::{Found, Millis, Origin, Session, SessionKey, jsonl, open_plain};
use crate::{Analysis, Error, Result, agents, paths, say};

const LEVEL: i32 = 7;

fn identity(session: &SessionSummary) -> String {
    format!("{}\n{}\n{}", session.agent, paths::identity(&session.project), session.id)
}

impl Library {
    pub(super) fn kept_folder(&self) -> PathBuf {
        self.user.places.data.join("kept/v1")
    }

    pub(super) fn copies(&self) -> Vec<Found> {
        jsonl::walk(&self.kept_folder(), |_| true).found
    }

    /// Marks the sessions that have a copy, and leaves a copy in only where it is the last one.
    pub(super) fn hide_copies(&self, sessions: &mut Vec<SessionSummary>) {
        let folder = self.kept_folder();
        let is_copy = |session: &SessionSummary| session.key.path.starts_with(&folder);
        let copied: FxHashMap<String, Option<Millis>> = sessions
            .iter()
            .filter(|session| is_copy(session))
            .map(|copy| (identity(copy), copy.ended))
            .collect();
        if !copied.is_empty() {
            let originals: FxHashSet<String> =
                sessions.iter().filter(|session| !is_copy(session)).map(identity).collect();
            sessions.retain(|session| !is_copy(session) || !originals.contains(&identity(session)));
            for session in sessions {
                let Some(ended) = copied.get(&identity(session)) else { continue };
                let behind = (*ended < session.ended).then_some(CopyState::Behind);
                (session.kept, session.copy) =
                    (true, if is_copy(session) { Some(CopyState::Only) } else { behind });
            }
        }
    }

    /// Where the session's copy is, or would be.
    fn copy_of(&self, session: &SessionSummary) -> PathBuf {
        let name = agents::named(&session.agent)
            .map_or(session.key.name(), |agent| agent.copy_name(&session.key));
        let inside =
            |folder: &str| self.kept_folder().join(folder).join(format!("{name}.jsonl.zst"));
        let (own, by_name) =
            (inside(&format!("{name}-{}", digest(&identity(session)))), inside(&name));
        // A folder that is named after the file alone may hold another session's copy.
        let is_its = || {
            SessionSummary::read(&(&by_name).into())
                .ok()
                .flatten()
                .is_some_and(|copy| identity(&copy) == identity(session))
        };
        if !own.exists() && is_its() { by_name } else { own }
    }

    /// Makes a copy, or brings one up to date. A copy that has what the transcript no longer has stays.
    pub fn keep(&self, key: &SessionKey) -> Result<()> {
        if key.path.starts_with(self.kept_folder()) {
            return Ok(());
        }
        let analysis = Analysis::open(key, &self.user)?;
        let (agent, copy) = (analysis.agent, self.copy_of(&SessionSummary::of(&analysis.session)));
        let folder = copy.with_file_name(agent.copy_name(key)).join("subagents");
        let (rows, files): (Vec<_>, Vec<_>) =
            analysis.subagent_keys().into_iter().partition(|below| below.part.is_some());
        for below in rows.iter().filter(|below| agent.copy_name(below) != agent.copy_name(key)) {
            self.export(
                agent,
                below,
                &folder.join(format!("{}.jsonl.zst", agent.copy_name(below))),
            )?;
        }
        let spawned = files.into_iter().map(|subagent| subagent.path);
        for path in agent
            .companions(key)
            .into_iter()
            .chain(spawned)
            .filter(|path| path.is_file() && *path != key.path)
        {
            match path.file_name().filter(|_| !jsonl::is_jsonl(&path)) {
                Some(name) => write_with(&folder.join(name), |out| {
                    io::copy(&mut File::open(&path)?, out).map(drop)
                })?,
                None => compress(
                    || open_plain(&path),
                    &folder.join(format!("{}.jsonl.zst", SessionKey::from(&path).name())),
                )?,
            }
        }
        self.export(agent, key, &copy)
    }

    fn export(&self, agent: &dyn Agent, key: &SessionKey, copy: &Path) -> Result<()> {
        if agent.rewrites(key)
            && copy.exists()
            && goes_on(&agents::open(&copy.into())?, &agents::open(key)?)
        {
            return write_with(copy, |out| {
                zstd::stream::copy_encode(agent.export(key)?, out, LEVEL)
            });
        }
        compress(|| agent.export(key), copy)
    }

    /// Brings the copies of sessions that went on up to date.
    pub fn refresh_copies(&self, sessions: &[SessionSummary]) {
        let written = |path: &Path| path.metadata().and_then(|about| about.modified()).ok();
        for session in sessions.iter().filter(|session| {
            let is_file = session.key.part.is_none();
            session.copy == Some(CopyState::Behind)
                || session.kept
                    && is_file
                    && written(&session.key.path) > written(&self.copy_of(session))
        }) {
            self.keep(&session.key).ok();
        }
    }

    pub fn discard_copy(&self, key: &SessionKey) -> Result<()> {
        let copy = self.copy_of(&SessionSummary::of(&agents::open(key)?));
        match copy
            .parent()
            .filter(|folder| folder.parent() == Some(&self.kept_folder()) && copy.is_file())
        {
            Some(folder) => fs::remove_dir_all(folder).at(folder),
            None => Err(Error::file(&key.path, say!("no copy of this session is kept"))),
        }
    }
}

/// Whether `new` has all that `old` has before its last reply, which may have been unfinished.
fn goes_on(old: &Session, new: &Session) -> bool {
    let end = old.requests.last().map_or(u32::MAX, |last| last.line);
    let texts = |session: &Session| {
        let is_settled = |at: &usize| {
            session.items[*at].line < end && session.items[*at].origin != Origin::Startup
        };
        let settled: Vec<usize> = (0..session.items.len()).filter(is_settled).collect();
        session.contents(&settled).into_iter().map(|content| content.text).collect::<Vec<_>>()
    };
    new.requests.len() >= old.requests.len() && texts(new).starts_with(&texts(old))
}

fn compress(original: impl Fn() -> io::Result<Box<dyn Read>>, copy: &Path) -> Result<()> {
    if copy.exists() && !original().and_then(|new| starts_with_copy(new, copy)).unwrap_or(false) {
        return Ok(());
    }
    write_with(copy, |out| zstd::stream::copy_encode(original()?, out, LEVEL))
}

fn starts_with_copy(mut new: impl Read, copy: &Path) -> io::Result<bool> {
    let mut old = BufReader::new(open_plain(copy)?);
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
