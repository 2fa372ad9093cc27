//! Which session a command is about.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Library, only_copy};
use crate::repository::Repository;
use crate::settings::Scope;
use crate::transcript::SessionKey;
use crate::{Error, Result, agents, facts};

impl Library {
    /// The session that a user means: a path, an id or its start, or else the newest of `cwd` or
    /// of a folder above it in its repository.
    pub fn resolve(&self, name: Option<&Path>, cwd: &Path) -> Result<SessionKey> {
        let Some(name) = name else {
            let root =
                Repository::around(cwd).map_or(cwd.to_owned(), |repository| repository.checkout);
            let newest =
                cwd.ancestors().take_while(|folder| folder.starts_with(&root)).find_map(|folder| {
                    let listing =
                        self.list_in(&Scope::Folder(folder.to_string_lossy().into()), &|_, _| {});
                    Some(listing.ok()?.sessions.into_iter().next()?.key)
                });
            return newest.ok_or_else(|| Error::file(cwd, facts::error_no_session_here()));
        };
        let id = name.to_string_lossy();
        if name.exists() {
            return Ok(name.into());
        }
        if id.contains(['/', '\\', '.']) {
            let listed =
                if self.copies().is_empty() { Vec::new() } else { self.list(&|_, _| {}).sessions };
            return Ok(only_copy(&listed, &name.into()).cloned().unwrap_or(name.into()));
        }
        let (found, mut seen) =
            (self.discover().0.into_iter().map(|(found, _)| found.key), FxHashSet::default());
        // A session and its kept copy count as one.
        let mut is_named = |key: &SessionKey| {
            let agent = agents::ALL.iter().rev().find(|agent| agent.is_named(key, &id));
            agent.is_some_and(|agent| seen.insert(agent.copy_name(key)))
        };
        let mut named: Vec<SessionKey> = found.filter(|key| is_named(key)).collect();
        if named.len() > 1 {
            // Resuming a session can leave a further file with its id and no conversation.
            named.retain(|key| !matches!(agents::skim(key), Ok(None)));
        }
        match &named[..] {
            [only] => Ok(only.clone()),
            [] => Err(Error::file(name, facts::error_no_such_session())),
            all => Err(Error::file(name, facts::error_ambiguous_id(all.len()))),
        }
    }
}
