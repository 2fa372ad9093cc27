//! Compressed copies of sessions, which outlive the client's cleaning up.
//!
//! Format 1 is `kept/v1/<any folder>/<name>.jsonl.zst` in the data folder, where `<name>` is that of
//! the transcript. Its subagents and tool results lie in `<name>/` beside it, compressed the same way.
//! A copy belongs to the session that has its agent, project and id.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::copying::Copy;
use super::summary::CopyState;
use super::{Library, SessionSummary, contained};
use crate::agents::Agent;
use crate::error::At;
use crate::log::Logged;
use crate::store::write_with;
use crate::text::digest;
use crate::transcript::{Found, Millis, Origin, Session, SessionKey, jsonl, open_plain};
use crate::{Analysis, Error, Result, agents, facts, paths};

/// In a session's own folder: what its files held before they were rewritten.
const EARLIER: &str = "earlier";

/// The kept copy of a session whose transcript is gone, among the listed sessions.
pub fn only_copy<'a>(sessions: &'a [SessionSummary], gone: &SessionKey) -> Option<&'a SessionKey> {
    let names = agents::ALL.map(|agent| agent.copy_name(gone));
    let copies = sessions.iter().filter(|session| session.copy == Some(CopyState::Only));
    let is_gone = !sessions.iter().any(|session| session.key == *gone)
        && (gone.part.is_some() || !gone.path.exists());
    copies.map(|copy| &copy.key).find(|copy| is_gone && names.contains(&copy.name()))
}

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

    /// Leaves a whole and current copy, or fails. What an older copy alone has is set aside.
    pub fn keep(&self, key: &SessionKey) -> Result<()> {
        if key.path.starts_with(self.kept_folder()) {
            let read =
                open_plain(&key.path).and_then(|mut copy| io::copy(&mut copy, &mut io::sink()));
            return read.map(drop).map_err(|error| {
                Error::file(&key.path, facts::error_backup_damaged(error.to_string()))
            });
        }
        let analysis = Analysis::open(key, &self.user)?;
        let (agent, path) = (analysis.agent, self.copy_of(&SessionSummary::of(&analysis.session)));
        let folder = path.with_file_name(agent.copy_name(key));
        let copy = |path: PathBuf| Copy { path, aside: folder.join(EARLIER) };
        let subagent =
            |name: String| copy(folder.join("subagents").join(format!("{name}.jsonl.zst")));
        // The session comes first, so that a failure with a lesser file does not cost it.
        export(agent, key, &copy(path))?;
        let side = agent.side_folder(key);
        for below in analysis.subagent_keys() {
            let is_beside = side.as_ref().is_some_and(|side| below.path.starts_with(side));
            if !is_beside && agent.copy_name(&below) != agent.copy_name(key) {
                export(agent, &below, &subagent(agent.copy_name(&below)))?;
            }
        }
        let Some(side) = side.filter(|side| side.is_dir()) else { return Ok(()) };
        for file in walkdir::WalkDir::new(&side) {
            let file = file.map_err(io::Error::from).at(&side)?;
            let (original, below) = (file.path(), file.path().strip_prefix(&side).unwrap_or(&side));
            let own = folder.join(below);
            match original.extension().and_then(|ending| ending.to_str()) {
                _ if !file.file_type().is_file() => {}
                // What describes a subagent is small, and is read as it lies.
                Some("json") if below.starts_with("subagents") => {
                    write_with(&own, |out| io::copy(&mut File::open(original)?, out).map(drop))?;
                }
                Some("zst") => copy(own).update(|| open_plain(original))?,
                _ => copy(own.with_added_extension("zst")).update(|| open_plain(original))?,
            }
        }
        Ok(())
    }

    /// The session's copies from before its transcript was rewritten, each with its time.
    pub fn earlier_copies(&self, key: &SessionKey) -> Result<Vec<(SessionKey, Millis)>> {
        let copy = self.copy_of(&SessionSummary::of(&agents::open(key)?));
        let name = SessionKey::from(&copy).name();
        let all =
            jsonl::walk(&copy.with_file_name(&name).join(EARLIER), |_| true).found.into_iter();
        let time =
            |found: &Found| found.key.name().strip_suffix(&name)?.strip_suffix('-')?.parse().ok();
        Ok(all.filter_map(|found| time(&found).map(|time| (found.key, time))).collect())
    }

    /// Brings the copies of sessions that went on up to date.
    pub fn refresh_copies(&self, sessions: &[SessionSummary]) {
        let written = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
        for session in sessions.iter().filter(|session| {
            let is_file = session.key.part.is_none();
            session.copy == Some(CopyState::Behind)
                || session.kept
                    && is_file
                    && written(&session.key.path) > written(&self.copy_of(session))
        }) {
            contained(|| self.keep(&session.key).or_log("refreshing a kept copy"));
        }
    }

    pub fn discard_copy(&self, key: &SessionKey) -> Result<()> {
        let copy = self.copy_of(&SessionSummary::of(&agents::open(key)?));
        match copy
            .parent()
            .filter(|folder| folder.parent() == Some(&self.kept_folder()) && copy.is_file())
        {
            Some(folder) => fs::remove_dir_all(folder).at(folder),
            None => Err(Error::file(&key.path, facts::error_no_backup())),
        }
    }
}

fn export(agent: &dyn Agent, key: &SessionKey, copy: &Copy) -> Result<()> {
    let old = agent.rewrites(key).then(|| agents::open(&(&copy.path).into()).ok()).flatten();
    match old {
        Some(old) if goes_on(&old, &agents::open(key)?) => copy.replace(|| agent.export(key)),
        _ => copy.update(|| agent.export(key)),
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
