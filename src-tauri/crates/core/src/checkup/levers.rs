//! The changes that would have bought room in a window, each with how much.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::AdviceKind::{
    self, Exploring, HeldTwice, HookOutput, HugeOutput, HugeRead, Images, LongPastes, LongReports,
    LongSkills, Rewrites, StartUp, Thinking,
};
use super::story::{Peak, Source, chief};
use super::{Advice, Exam, Pointer, Target, Urgency, cost};
use crate::phrase::short_count;
use crate::say;
use crate::transcript::{Category, Item, Origin, shell};
use crate::window::Tile;

/// What a filtered output, a ranged read or a short report is taken to need, in tokens.
const ENOUGH: u32 = 2000;
/// A change is worth naming from this share of the window, in percent, and this many tokens.
const WORTH: (u32, u32) = (5, 3000);
/// It is a finding where it is among this many of a window's best.
const BEST: usize = 2;
/// A window that was not compacted has to reach this for its changes to be findings.
const LARGE: u32 = 100_000;

pub(super) struct Lever<'a> {
    kind: AdviceKind,
    pub tokens: u32,
    /// Each with what it would lose, the most first.
    tiles: Vec<(&'a Tile, u32)>,
    peak: &'a Peak,
}

impl Exam<'_> {
    /// The best first.
    pub(super) fn levers<'a>(&self, peak: &'a Peak) -> Vec<Lever<'a>> {
        let session = &self.analysis.session;
        let items = || {
            let tiles = peak.window.tiles.iter().filter(|tile| tile.tokens > 0);
            tiles.filter_map(|tile| Some((tile, &session.items[tile.index?])))
        };
        let edited: FxHashSet<_> = (items().filter(|(_, item)| item.category == Category::Edit))
            .filter_map(|(_, item)| item.path.as_ref())
            .collect();
        let can_delegate = !self.habits.spawning_tools.is_empty() && session.about.parent.is_none();
        let mut by_kind: IndexMap<AdviceKind, Vec<(&Tile, u32)>> = IndexMap::new();
        let (mut seen, mut read_whole) = (FxHashSet::default(), FxHashSet::default());
        for (tile, item) in items() {
            let mut save =
                |kind, tokens: u32| by_kind.entry(kind).or_default().push((tile, tokens));
            let excess = tile.tokens.saturating_sub(ENOUGH);
            let is_known = item.path.as_ref().is_some_and(|path| seen.contains(path));
            match (item.category, item.origin) {
                (Category::Thinking, _) => save(Thinking, tile.tokens / 2),
                _ if is_whole_read(item) && !read_whole.insert(&item.path) => {
                    save(HeldTwice, tile.tokens)
                }
                (_, Origin::Result) if is_whole_read(item) => save(HugeRead, excess),
                (
                    Category::Command
                    | Category::Search
                    | Category::Web
                    | Category::Mcp
                    | Category::OtherTool,
                    Origin::Result,
                ) => save(HugeOutput, excess),
                (Category::Edit, Origin::Call) if is_known && writes_whole(item) => {
                    save(Rewrites, tile.tokens / 4 * 3);
                }
                (Category::User, Origin::Typed | Origin::Queued) => save(LongPastes, excess),
                (Category::Image, Origin::Result) => save(Images, tile.tokens / 2),
                (Category::Subagent, Origin::Result | Origin::Notice) => save(LongReports, excess),
                (Category::Skill, _) => save(LongSkills, excess),
                (_, Origin::Hook) => save(HookOutput, tile.tokens),
                _ => {}
            }
            if can_delegate
                && only_looks(item)
                && item.path.as_ref().is_none_or(|path| !edited.contains(path))
            {
                save(Exploring, tile.tokens / 2);
            }
            seen.extend(&item.path);
        }
        let startup = peak.window.tiles.iter().filter(|tile| peak.source(tile) == Source::Startup);
        let load: u64 = startup.clone().map(|tile| u64::from(tile.tokens)).sum();
        let added = load.saturating_sub(self.habits.bare_startup.into());
        let share = |tile: &'a Tile| (tile, (u64::from(tile.tokens) * added / load.max(1)) as u32);
        by_kind.insert(StartUp, startup.map(share).collect());

        let lever = |(kind, mut tiles): (AdviceKind, Vec<(&'a Tile, u32)>)| {
            tiles.retain(|(_, saved)| *saved > 0);
            tiles.sort_by_key(|(_, saved)| Reverse(*saved));
            Lever { kind, tokens: tiles.iter().map(|(_, saved)| saved).sum(), tiles, peak }
        };
        let mut levers: Vec<Lever> = by_kind.into_iter().map(lever).collect();
        levers.retain(|lever| lever.tokens >= (peak.window.tokens / 100 * WORTH.0).max(WORTH.1));
        levers.sort_by_key(|lever| Reverse(lever.tokens));
        // These two free the same room.
        let mut is_first = true;
        levers.retain(|lever| {
            !matches!(lever.kind, Exploring | HugeRead) || std::mem::take(&mut is_first)
        });
        levers
    }

    /// Each kind once, by the window in which it would have bought the most.
    pub(super) fn report_levers(&mut self, all: &[Vec<Lever>]) {
        let pressed =
            |lever: &&Lever| lever.peak.until.is_some() || lever.peak.window.tokens >= LARGE;
        let best = all.iter().flat_map(|levers| levers.iter().take(BEST)).filter(pressed);
        for kind in best.map(|lever| lever.kind).collect::<indexmap::IndexSet<_>>() {
            let same = || all.iter().flatten().filter(|lever| lever.kind == kind);
            let Some(lever) = same().max_by_key(|lever| lever.tokens) else { continue };
            if self.urgency_of(lever.tokens) == Urgency::Low {
                continue;
            }
            let (title, detail, remedy) = self.words(lever);
            self.report(Advice {
                tokens: Some(lever.tokens),
                dollars: cost::of_carrying(self.analysis, same().map(Lever::times_sent).sum())
                    // A subagent is paid for too.
                    .filter(|_| kind != Exploring),
                evidence: lever.tiles.iter().map(|(tile, _)| self.tile(lever, tile)).collect(),
                ..Advice::new(kind, title, detail, remedy)
            });
        }
    }

    fn tile(&self, lever: &Lever, tile: &Tile) -> Pointer {
        let peak = Target::Request(lever.peak.window.request.unwrap_or_default());
        // A memory file has the size that the list of those files gives it.
        let file = self
            .memory
            .files
            .iter()
            .find(|file| tile.category == Category::Memory && file.label == tile.label);
        Pointer {
            label: format!(
                "{} · {}",
                short_count(file.map_or(tile.tokens, |file| file.tokens)),
                tile.label
            ),
            line: tile.line,
            target: tile.index.map_or(peak, Target::Message),
        }
    }

    /// A title, what to do, and the text to copy.
    fn words(&self, lever: &Lever) -> (String, String, String) {
        let size = short_count(lever.tiles.iter().map(|(tile, _)| tile.tokens).sum::<u32>());
        let (n, name, all) =
            (lever.tiles.len(), lever.name(), short_count(lever.peak.window.tokens));
        let tell =
            say!("Tell the assistant, or add this to {file}.", file = self.habits.memory.main_file);
        let command = |command: Option<&str>| command.unwrap_or_default().to_owned();
        match lever.kind {
            Thinking => (
                say!("Thinking took {size} of {all}", size = size, all = all),
                say!(
                    "It stays in the window, and is paid for as output too. Lower the effort for routine steps, and raise it for the hard ones."
                ),
                command(self.habits.effort_command),
            ),
            StartUp => (
                say!("{size} is loaded before your first word", size = size),
                say!(
                    "The client alone needs about {bare}. The rest is MCP servers, plugins, skills and memory files, and no compaction frees it. See what loads, and turn off what this project does not use.",
                    bare = short_count(self.habits.bare_startup)
                ),
                command(self.habits.startup_command),
            ),
            HugeRead => (
                say!(
                    "{n} whole {n|file|files} took {size} of {all}",
                    n = n,
                    size = size,
                    all = all
                ),
                tell,
                say!(
                    "Search a large file such as `{name}` first, then read only the range that you need.",
                    name = name
                ),
            ),
            HugeOutput => (
                say!(
                    "{n} long {n|output|outputs} took {size} of {all}",
                    n = n,
                    size = size,
                    all = all
                ),
                tell,
                say!(
                    "`{name}` prints a lot: filter its output, or write it to a file and search that.",
                    name = name
                ),
            ),
            HeldTwice => (
                say!("Files that were read again took {size} of {all}", size = size, all = all),
                format!("{} {tell}", say!("A new read does not replace the earlier copy.")),
                say!(
                    "Do not read a whole file again after editing it; read only the changed range."
                ),
            ),
            Exploring => (
                say!("Looking around took {size} of {all}", size = size, all = all),
                format!(
                    "{} {tell}",
                    say!(
                        "These searches and reads led to no edit of what they showed. A subagent would have brought back only the answer."
                    )
                ),
                say!(
                    "Give broad searching and reading to a subagent, and ask it for a short answer with file names and lines."
                ),
            ),
            Rewrites => (
                say!("Files that were written anew took {size} of {all}", size = size, all = all),
                tell,
                say!(
                    "Change an existing file such as `{name}` with small edits; do not write it anew.",
                    name = name
                ),
            ),
            LongPastes => (
                say!(
                    "{n} long {n|paste|pastes} took {size} of {all}",
                    n = n,
                    size = size,
                    all = all
                ),
                say!(
                    "Save a log or a document as a file and give its path. The assistant can then search it, and read it again after a compaction."
                ),
                String::new(),
            ),
            Images => (
                say!(
                    "{n} {n|screenshot|screenshots} took {size} of {all}",
                    n = n,
                    size = size,
                    all = all
                ),
                tell,
                say!(
                    "Take a screenshot only to check a finished change, and crop it to what changed."
                ),
            ),
            LongReports => (
                say!("Subagents' reports took {size} of {all}", size = size, all = all),
                tell,
                say!(
                    "Have each subagent write its details to a file, and report in under 300 words."
                ),
            ),
            LongSkills => (
                say!("Skills and commands took {size} of {all}", size = size, all = all),
                say!(
                    "A skill's whole text stays in the window once it is used. Ask the assistant to shorten the longest."
                ),
                say!(
                    "Shorten the skill `{name}` to its steps, and move examples and reference material into files that it names.",
                    name = name
                ),
            ),
            _ => (
                say!("Hooks printed {size} of {all}", size = size, all = all),
                say!(
                    "All that a hook prints for the model stays in the window. Make these print less, or only when something is wrong."
                ),
                String::new(),
            ),
        }
    }
}

impl Lever<'_> {
    fn name(&self) -> &str {
        let chief = chief(self.tiles.iter().copied()).map(|(name, _)| name);
        chief.or(self.tiles.first().map(|(tile, _)| &*tile.label)).unwrap_or_default()
    }

    /// The tokens that it would have saved, times the requests that held each.
    fn times_sent(&self) -> u64 {
        let requests = &self.peak.requests;
        let held = |tile: &Tile| requests.len() - requests.partition_point(|at| *at < tile.since);
        self.tiles.iter().map(|(tile, saved)| u64::from(*saved) * held(tile) as u64).sum()
    }

    /// In one line.
    pub fn change(&self) -> String {
        let name = match self.kind {
            HugeRead | HeldTwice => crate::paths::file_name(self.name()),
            _ => self.name(),
        };
        match self.kind {
            Thinking => say!("Think half as much, with a lower effort"),
            StartUp => say!("Load fewer servers, skills and memory files at the start"),
            HugeRead => say!("Read large files in ranges, above all {name}", name = name),
            HugeOutput => say!("Filter long output, above all that of {name}", name = name),
            HeldTwice => say!("Do not read whole files again, above all {name}", name = name),
            Exploring => say!("Leave the looking around to a subagent"),
            Rewrites => {
                say!("Edit files in place of writing them anew, above all {name}", name = name)
            }
            LongPastes => say!("Give long pastes as files"),
            Images => say!("Take half as many screenshots"),
            LongReports => say!("Ask subagents for short reports"),
            LongSkills => say!("Shorten long skills, above all {name}", name = name),
            _ => say!("Make the hooks print less"),
        }
    }
}

pub(super) fn is_whole_read(item: &Item) -> bool {
    item.category == Category::File
        && matches!(item.origin, Origin::Result | Origin::PutBack)
        && !item.ranged
        && !item.failed
        && item.path.is_some()
}

fn writes_whole(item: &Item) -> bool {
    item.tool
        .as_deref()
        .is_some_and(|tool| matches!(tool, "Write" | "write" | "write_file" | "create"))
}

fn only_looks(item: &Item) -> bool {
    matches!(item.origin, Origin::Call | Origin::Result)
        && match item.category {
            Category::File | Category::Search | Category::Web => true,
            Category::Command => item.group.as_deref().is_some_and(shell::only_looks),
            _ => false,
        }
}
