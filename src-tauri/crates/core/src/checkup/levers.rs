//! The changes that would have bought room in a window, each with how much.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use Waste::{
    Exploring, HeldTwice, HookOutput, HugeOutput, HugeRead, Images, LongPastes, LongReports,
    LongSkills, Rewrites, StartUp, Thinking,
};

use super::story::{Peak, Source, chief};
use super::{Advice, AdviceKind, Adviser, Pointer, Target, Urgency, cost};
use crate::paths::file_name;
use crate::transcript::{Category, Item, Origin, shell};
use crate::window::Tile;
use crate::{Analysis, Text, facts};

/// What a filtered output, a ranged read or a short report is taken to need, in tokens.
const ENOUGH: u32 = 2000;
/// Some thinking, screenshots and looking around are needed, so a change is taken to free one part in this many.
const HALF: u32 = 2;
/// An edit is taken to be this many times smaller than the file that it would replace.
const EDIT: u32 = 4;
/// A change is worth naming from this share of the window, in percent, and this many tokens.
const WORTH: (u32, u32) = (5, 3000);
/// It is a finding where it is among this many of a window's best.
const BEST: usize = 2;
/// A window that was not compacted has to reach this for its changes to be findings.
const LARGE: u32 = 100_000;

/// What a change would do away with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Waste {
    Thinking,
    StartUp,
    HugeRead,
    HugeOutput,
    HeldTwice,
    Exploring,
    Rewrites,
    LongPastes,
    Images,
    LongReports,
    LongSkills,
    HookOutput,
}

impl From<Waste> for AdviceKind {
    fn from(waste: Waste) -> Self {
        match waste {
            Thinking => Self::Thinking,
            StartUp => Self::StartUp,
            HugeRead => Self::HugeRead,
            HugeOutput => Self::HugeOutput,
            HeldTwice => Self::HeldTwice,
            Exploring => Self::Exploring,
            Rewrites => Self::Rewrites,
            LongPastes => Self::LongPastes,
            Images => Self::Images,
            LongReports => Self::LongReports,
            LongSkills => Self::LongSkills,
            HookOutput => Self::HookOutput,
        }
    }
}

pub(super) struct Lever<'a> {
    kind: Waste,
    pub tokens: u32,
    /// Each with what it would lose, the most first.
    tiles: Vec<(&'a Tile, u32)>,
    peak: &'a Peak,
}

impl Adviser<'_> {
    /// The best first.
    pub(super) fn levers<'a>(&self, peak: &'a Peak) -> Vec<Lever<'a>> {
        let session = &self.analysis.session;
        let items = || {
            let tiles = peak.window.tiles.iter().filter(|tile| tile.tokens > 0);
            tiles.filter_map(|tile| Some((tile, &session.items[tile.index?])))
        };
        let edits = session.items.iter().filter(|item| item.category == Category::Edit);
        let edited: FxHashSet<&str> =
            edits.filter_map(|item| item.path.as_deref()).map(file_name).collect();
        let is_edited = |item: &Item| {
            let mut words =
                item.label.split([' ', '\'', '"', ';', '|']).chain(item.path.as_deref());
            words.any(|word| edited.contains(file_name(word)))
        };
        let said = items().filter(|(_, item)| item.category == Category::User);
        let said: String =
            said.filter_map(|(tile, _)| Some(session.words(tile.index?).text)).collect();
        // Reading a file is no waste where the user named it, or where it holds the project's rules.
        let is_wanted = |item: &Item| {
            let name =
                item.path.as_deref().map(file_name).filter(|_| item.category == Category::File);
            name.is_some_and(|name| {
                said.contains(name) || self.habits.memory.nested.contains(&name)
            })
        };
        let can_delegate = !self.habits.spawning_tools.is_empty() && session.info.parent.is_none();
        let mut by_kind: IndexMap<Waste, Vec<(&Tile, u32)>> = IndexMap::new();
        let (mut seen, mut read_whole) = (FxHashSet::default(), FxHashSet::default());
        for (tile, item) in items() {
            let mut save =
                |kind, tokens: u32| by_kind.entry(kind).or_default().push((tile, tokens));
            let excess = tile.tokens.saturating_sub(ENOUGH);
            let is_known = item.path.as_ref().is_some_and(|path| seen.contains(path));
            let is_result = item.origin == Origin::Result;
            match item.category {
                Category::Thinking => save(Thinking, tile.tokens / HALF),
                _ if is_whole_read(item) && !read_whole.insert(&item.path) => {
                    save(HeldTwice, tile.tokens)
                }
                _ if is_wanted(item) => {}
                _ if is_result && is_whole_read(item) => save(HugeRead, excess),
                Category::Command
                | Category::Search
                | Category::Web
                | Category::Mcp
                | Category::OtherTool
                    if is_result =>
                {
                    save(HugeOutput, excess)
                }
                Category::Edit if item.origin == Origin::Call && is_known && writes_whole(item) => {
                    save(Rewrites, tile.tokens - tile.tokens / EDIT);
                }
                Category::User if matches!(item.origin, Origin::Typed | Origin::Queued) => {
                    save(LongPastes, excess)
                }
                Category::Image if is_result => save(Images, tile.tokens / HALF),
                Category::Subagent if is_result || item.origin == Origin::Notice => {
                    save(LongReports, excess)
                }
                Category::Skill => save(LongSkills, excess),
                _ if item.origin == Origin::Hook => save(HookOutput, tile.tokens),
                Category::System
                | Category::ToolSchema
                | Category::Listing
                | Category::Memory
                | Category::Summary
                | Category::User
                | Category::Image
                | Category::Reply
                | Category::Edit
                | Category::Plan
                | Category::File
                | Category::Search
                | Category::Command
                | Category::Web
                | Category::Mcp
                | Category::OtherTool
                | Category::Subagent
                | Category::Reminder
                | Category::Unrecorded => {}
            }
            if can_delegate && only_looks(item) && !is_edited(item) && !is_wanted(item) {
                save(Exploring, tile.tokens / HALF);
            }
            seen.extend(&item.path);
        }
        let startup = peak.window.tiles.iter().filter(|tile| peak.source(tile) == Source::Startup);
        let load: u64 = startup.clone().map(|tile| u64::from(tile.tokens)).sum();
        let added = load.saturating_sub(self.habits.bare_startup.into());
        let share = |tile: &'a Tile| (tile, (u64::from(tile.tokens) * added / load.max(1)) as u32);
        by_kind.insert(StartUp, startup.map(share).collect());

        let lever = |(kind, mut tiles): (Waste, Vec<(&'a Tile, u32)>)| {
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
                dollars: same()
                    .map(|lever| lever.dollars(self.analysis))
                    .sum::<Option<f64>>()
                    // A subagent is paid for too.
                    .filter(|_| kind != Exploring),
                evidence: lever.tiles.iter().map(|(tile, _)| self.tile(lever, tile)).collect(),
                ..Advice::new(kind.into(), title, detail, remedy)
            });
        }
    }

    fn tile(&self, lever: &Lever, tile: &Tile) -> Pointer {
        let peak = Target::Request(lever.peak.window.request.unwrap_or_default());
        Pointer {
            label: super::with_size(tile.tokens, tile.label.clone()),
            line: tile.line,
            target: tile.index.map_or(peak, Target::Message),
        }
    }

    /// A title, what to do, and the text to copy.
    fn words(&self, lever: &Lever) -> (Text, Text, Text) {
        let size = lever.tiles.iter().map(|(tile, _)| tile.tokens).sum::<u32>();
        let (n, name, all) = (lever.tiles.len(), lever.name(), lever.peak.window.tokens);
        let tell = facts::advice_tell_agent(self.habits.memory.main_file);
        let command = |command: Option<&str>| Text::from(command.unwrap_or_default());
        match lever.kind {
            Thinking => (
                facts::advice_thinking(size, all),
                facts::advice_thinking_detail(),
                command(self.habits.effort_command),
            ),
            StartUp => (
                facts::advice_startup(size),
                facts::advice_startup_detail(self.habits.bare_startup),
                command(self.habits.startup_command),
            ),
            HugeRead => {
                (facts::advice_huge_read(n, size, all), tell, facts::advice_huge_read_remedy())
            }
            HugeOutput => {
                (facts::advice_huge_output(n, size, all), tell, facts::advice_huge_output_remedy())
            }
            HeldTwice => (
                facts::advice_held_twice(size, all),
                Text::join([facts::advice_held_twice_detail(), tell], " "),
                facts::advice_held_twice_remedy(),
            ),
            Exploring => (
                facts::advice_exploring(size, all),
                Text::join([facts::advice_exploring_detail(), tell], " "),
                facts::advice_exploring_remedy(),
            ),
            Rewrites => (facts::advice_rewrites(size, all), tell, facts::advice_rewrites_remedy()),
            LongPastes => {
                (facts::advice_pastes(n, size, all), facts::advice_pastes_detail(), Text::default())
            }
            Images => (facts::advice_images(n, size, all), tell, facts::advice_images_remedy()),
            LongReports => (facts::advice_reports(size, all), tell, facts::advice_reports_remedy()),
            LongSkills => (
                facts::advice_skills(size, all),
                facts::advice_skills_detail(),
                facts::advice_skills_remedy(name),
            ),
            HookOutput => {
                (facts::advice_hooks(size, all), facts::advice_hooks_detail(), Text::default())
            }
        }
    }
}

impl Lever<'_> {
    fn name(&self) -> &str {
        let chief = chief(self.tiles.iter().copied()).map(|(name, _)| name);
        chief
            .or(self.tiles.first().map(|(tile, _)| tile.label.as_quoted().unwrap_or_default()))
            .unwrap_or_default()
    }

    /// What it would have saved in the requests that held each tile.
    fn dollars(&self, analysis: &Analysis) -> Option<f64> {
        let requests = &self.peak.requests;
        let from_each = cost::of_carrying(analysis, requests)?;
        let each = |tile: &Tile| from_each.get(requests.partition_point(|at| *at < tile.since));
        Some(
            self.tiles
                .iter()
                .filter_map(|(tile, saved)| Some(f64::from(*saved) * each(tile)?))
                .sum(),
        )
    }

    /// In one line.
    pub fn change(&self) -> Text {
        let name = if matches!(self.kind, HugeRead | HeldTwice) {
            file_name(self.name())
        } else {
            self.name()
        };
        match self.kind {
            Thinking => facts::change_thinking(),
            StartUp => facts::change_startup(),
            HugeRead => facts::change_huge_read(name),
            HugeOutput => facts::change_huge_output(name),
            HeldTwice => facts::change_held_twice(name),
            Exploring => facts::change_exploring(),
            Rewrites => facts::change_rewrites(name),
            LongPastes => facts::change_pastes(),
            Images => facts::change_images(),
            LongReports => facts::change_reports(),
            LongSkills => facts::change_skills(name),
            HookOutput => facts::change_hooks(),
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
        && (matches!(item.category, Category::File | Category::Search | Category::Web)
            || item.category == Category::Command
                && item.group.as_deref().is_some_and(shell::only_looks))
}
