//! What a client version loads. Each threshold is the first version in which it was seen to hold.

use crate::transcript::Version;

#[derive(Debug, Clone)]
pub(crate) struct Rules {
    pub strips_comments: bool,
    /// Without this, a rule whose `paths` are a YAML list loads at start.
    pub reads_path_lists: bool,
    pub has_excludes: bool,
    pub has_auto_memory: bool,
    pub reads_agents_md: bool,
    /// Nested files are loaded in the main conversation, and not only in subagents.
    pub nests_in_main: bool,
    /// The built-in agents that only look around get memory files too.
    pub explorers_get_memory: bool,
    pub relists_skills: bool,
    pub records_nested: bool,
}

impl Rules {
    /// None for the newest.
    pub fn of(version: Option<Version>) -> Self {
        let from = |first: Version| version.is_none_or(|version| version >= first);
        Self {
            strips_comments: from([2, 1, 90]),
            reads_path_lists: from([2, 1, 90]),
            has_excludes: from([2, 1, 90]),
            has_auto_memory: from([2, 1, 90]),
            reads_agents_md: from([2, 1, 277]),
            nests_in_main: from([2, 1, 0]),
            explorers_get_memory: !from([2, 1, 90]),
            relists_skills: !from([2, 1, 90]) || from([2, 1, 304]),
            records_nested: from([2, 1, 220]),
        }
    }
}
