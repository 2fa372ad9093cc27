//! What Claude Code loads. `config` reads the settings that bear on it, `rules` says what a client
//! version does, `loader` walks the sources in load order, and `listings` adds skills and agents.

mod auto;
mod config;
mod imports;
mod listings;
mod loader;
mod rules;

use std::path::{Path, PathBuf};

pub(crate) use config::Config;
use loader::Loader;
use rules::Rules;

use crate::Places;
use crate::memory::{FileKind, Loads, Memory, UnrecordedFiles, subfolders};
use crate::transcript::SessionInfo;

pub(super) fn newest(places: &Places, folder: &Path, subfolders: &[PathBuf]) -> Memory {
    Loader::new(places, folder, &Rules::of(None)).run(subfolders)
}

pub(super) fn unrecorded(
    places: &Places,
    folder: &Path,
    info: &SessionInfo,
    reads: &dyn Fn() -> Vec<PathBuf>,
) -> UnrecordedFiles {
    if info.recorded.startup_memory {
        return UnrecordedFiles::default();
    }
    let (rules, is_subagent) = (Rules::of(info.version()), info.parent.is_some());
    let infers_nested = !rules.records_nested && (rules.nests_in_main || is_subagent);
    let reads = if infers_nested { reads() } else { Vec::new() };
    let below = subfolders(folder, reads.iter().flat_map(|path| path.ancestors().skip(1)));
    let role = info.role.as_deref();
    let gets_memory = rules.explorers_get_memory || !matches!(role, Some("Explore" | "Plan"));
    let mut files = Loader::new(places, folder, &rules).run(&below).files;
    files.retain_mut(|file| {
        let sent = match (file.kind, file.loads) {
            (FileKind::Agent, Loads::Start) if role == Some(&file.label) => {
                (file.kind, file.text) = (FileKind::Project, file.source.loaded());
                true
            }
            (FileKind::Agent, Loads::Start) => !info.recorded.attachments && !is_subagent,
            (FileKind::Skill, Loads::Start) => !info.recorded.attachments,
            (FileKind::AutoMemory, Loads::Start) => !is_subagent,
            (_, Loads::Start) => gets_memory,
            (_, Loads::OnDemand) => infers_nested && file.trigger.is_some(),
            (_, Loads::Never) => false,
        };
        sent && !file.text.is_empty()
    });
    UnrecordedFiles {
        files: files.into_iter().map(Into::into).collect(),
        relists_skills: rules.relists_skills,
    }
}

#[cfg(test)]
mod tests;
