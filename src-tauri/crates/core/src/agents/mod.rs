//! All that is particular to an agent lies in its folder here, behind [`Agent`].

pub(crate) mod asking;
pub(crate) mod claude;
mod codex;
mod copilot;
mod gemini;
pub(crate) mod hooking;
mod opencode;
pub(crate) mod permissions;
mod pi;
mod reader;
mod sqlite;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(crate) use reader::skim;
pub use reader::{Reader, open};

use crate::memory::{Layout, Memory, UnrecordedFiles};
use crate::models::Tokenizer;
use crate::transcript::{
    Discovered, Importer, Millis, SessionInfo, SessionKey, Source, Thread, open_plain,
};
use crate::{Error, Places, Result, facts};

/// The first is the one that memory files are shown for when no session says otherwise.
pub const ALL: [&dyn Agent; 6] = [
    &claude::Claude,
    &codex::Codex,
    &opencode::OpenCode,
    &pi::Pi,
    &gemini::Gemini,
    &copilot::Copilot,
];

/// What holds for every session of an agent.
pub struct Habits {
    /// As the command line's JSON has it.
    pub id: &'static str,
    pub name: &'static str,
    pub memory: Layout,
    /// That of its newest models.
    pub tokenizer: Tokenizer,
    /// The room that it keeps free for the reply and the summary, in tokens.
    pub reserve: u32,
    /// The window that it takes a model to have that it does not know, whatever its real one.
    pub assumed_window: Option<u32>,
    /// The size at which it compacts a window.
    pub compacts_at: fn(u32) -> u32,
    /// The tools with which it starts a subagent.
    pub spawning_tools: &'static [&'static str],
    pub compact_command: &'static str,
    pub clear_command: &'static str,
    /// Shows what is loaded at the start.
    pub startup_command: Option<&'static str>,
    /// Changes how much the model thinks.
    pub effort_command: Option<&'static str>,
    /// About what its first request takes with nothing added by the user, in tokens.
    pub bare_startup: u32,
    /// Its command for a compaction takes a focus text.
    pub steers_compaction: bool,
    /// A summary follows a section of the main memory file that has one of these in its heading.
    pub steering_headings: &'static [&'static str],
}

/// What a client's settings, variables and version say about its window, in tokens.
#[derive(Default)]
pub struct Configured {
    pub window: Option<u32>,
    /// It compacts as if the window were no larger than this.
    pub compact_window: Option<u32>,
    /// The same, where nothing is set.
    pub usual_compact_window: Option<u32>,
    /// It compacts at this share of the window at the latest.
    pub percent: Option<u32>,
    pub line: Option<Line>,
}

/// Where a setting has a client compact.
#[derive(Clone, Copy)]
pub enum Line {
    /// At this size at the latest.
    At(u32),
    Share(f64),
    /// When only this much of the window is left.
    Leaving(u32),
}

pub trait Agent: permissions::Permissions + Sync + hooking::Hooked + asking::Askable {
    fn habits(&self) -> &'static Habits;

    /// Its config folders on this machine.
    fn roots(&self, places: &Places) -> Vec<PathBuf>;

    /// The folders or files of a config folder in which sessions appear and grow.
    fn locations(&self, root: &Path) -> Vec<PathBuf>;

    /// Those that a variable or a setting names apart from any config folder.
    fn extra_locations(&self, _places: &Places) -> Vec<PathBuf> {
        Vec::new()
    }

    fn discover(&self, dir: &Path) -> Discovered;

    /// The file that changes when this one does, as a database with its journal.
    fn file_behind(&self, _changed: &Path) -> Option<PathBuf> {
        None
    }

    /// The main sessions that a change to this file may have made longer.
    fn sessions_in(&self, file: &Path) -> Vec<SessionKey>;

    /// Whether the key alone shows that the session's id starts like this.
    fn is_named(&self, key: &SessionKey, start: &str) -> bool;

    /// How long a session of this config folder stays after its last change. None for ever.
    fn lifetime(&self, _places: &Places, _root: &Path) -> Option<Millis> {
        None
    }

    /// How many sessions of one folder stay. None for all.
    fn most_sessions(&self, _places: &Places, _root: &Path) -> Option<usize> {
        None
    }

    /// Whether a file that starts with these bytes is this agent's.
    fn recognises(&self, start: &[u8]) -> bool;

    fn import(&self, key: &SessionKey, source: Source) -> Result<Box<dyn Importer>>;

    /// Enough for a row of the session list: all but the items that do not make the title.
    fn skim(&self, key: &SessionKey, source: Source) -> Result<Box<dyn Importer>> {
        self.import(key, source)
    }

    /// Where a subagent's records are, if they still exist.
    fn subagent(&self, parent: &SessionKey, thread: &Thread) -> Option<SessionKey>;

    /// The session as the bytes of a file that `import` reads, for a kept copy.
    fn export(&self, key: &SessionKey) -> io::Result<Box<dyn Read>> {
        open_plain(&key.path)
    }

    /// What the file of its kept copy is called. `is_named` finds the session's id in it.
    fn copy_name(&self, key: &SessionKey) -> String {
        key.name()
    }

    /// Whether earlier bytes of its export change as the session goes on.
    fn rewrites(&self, _key: &SessionKey) -> bool {
        false
    }

    /// The folder with the session's further files, all of which a kept copy has too.
    fn side_folder(&self, _key: &SessionKey) -> Option<PathBuf> {
        None
    }

    /// As they are today, for a session on `model`.
    fn configured(
        &self,
        _places: &Places,
        _folder: Option<&Path>,
        _info: &SessionInfo,
        _model: &str,
    ) -> Configured {
        Configured::default()
    }

    /// After about this long a pause it compacts whatever the size.
    fn compacts_when_idle(&self) -> Option<Millis> {
        None
    }

    /// The size to which a setting held the window down, going by a compaction at `fired` tokens.
    fn held_down_window(&self, _fired: u32, _usual: u32) -> Option<u32> {
        None
    }

    /// Whether its sessions in this folder have ctxscope's MCP server.
    fn has_recall(&self, _places: &Places, _folder: Option<&Path>) -> bool {
        false
    }

    /// The memory file for the user's own rules, in every project.
    fn user_file(&self, places: &Places) -> PathBuf {
        self.roots(places).first().unwrap_or(&places.home).join(self.habits().memory.user_file)
    }

    /// What its newest client loads in `folder`, with the nested files of `subfolders` only.
    fn memory(&self, places: &Places, folder: &Path, subfolders: &[PathBuf]) -> Memory;

    /// The memory files that this session's client sent without writing them down. `reads` gives
    /// the files that the session read.
    fn unrecorded(
        &self,
        places: &Places,
        folder: &Path,
        info: &SessionInfo,
        _reads: &dyn Fn() -> Vec<PathBuf>,
    ) -> UnrecordedFiles {
        match info.recorded.startup_memory {
            true => UnrecordedFiles::default(),
            false => UnrecordedFiles::at_start(self.memory(places, folder, &[]), |_| true),
        }
    }
}

pub fn named(id: &str) -> Result<&'static dyn Agent> {
    let found = ALL.into_iter().find(|agent| agent.habits().id == id);
    found.ok_or_else(|| Error::NotFound(facts::error_no_agent(id)))
}

/// A folder of other projects may have the same subfolders, so it must hold a session too.
pub(crate) fn is_config_folder(folder: &Path) -> bool {
    ALL.iter().any(|agent| {
        let found = agent.locations(folder).into_iter().flat_map(|dir| agent.discover(&dir).found);
        found.take(20).any(|found| open(&found.key).is_ok())
    })
}

impl dyn Agent {
    /// What its newest client would load in `folder`, sized for `model`.
    pub fn survey(&self, places: &Places, folder: &Path, model: Option<&str>) -> Result<Memory> {
        let tokenizer = model.map_or(self.habits().tokenizer, Tokenizer::of);
        Memory::survey(places, folder, &self.habits().memory, tokenizer, |folder, below| {
            self.memory(places, folder, below)
        })
    }

    /// The paths of the files that reading `path` would bring in. It need not exist.
    pub fn pulled_by(&self, places: &Places, folder: &Path, path: &str) -> Result<Vec<String>> {
        Memory::pulled_by(folder, path, |folder, below| self.memory(places, folder, below))
    }
}

#[cfg(test)]
mod following_tests;
